// A kernel that is being compiled while its launches go on. A thread waits for the JIT's answer.
// Nothing waits for that thread at exit: the next run finds the result in the cache.
#pragma once

#include "runtime-cpu/jit/Jit.h"

#include <future>

namespace cucc::runtime {

class Compilation {
public:
  /// Whether another would leave a core for the kernels.
  static bool isCoreFree();

  bool hasStarted() const { return state.load(std::memory_order_relaxed) != Idle; }
  /// Returns false if another caller has started it.
  bool start(const Units &units, const abi::Kernel &kernel, const Shape &shape,
             const ArgumentFacts &facts);
  /// Gives the result to the first caller that finds it ready, within `patience`.
  std::optional<Compiled> take(Nanoseconds patience = 0);

private:
  enum State : uint8_t { Idle, Starting, Running, Taken };

  std::atomic<State> state = Idle;
  std::shared_future<Compiled> result;
};

} // namespace cucc::runtime
