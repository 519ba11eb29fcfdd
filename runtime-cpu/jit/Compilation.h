// A kernel that is being compiled while its launches go on. A thread waits for the JIT's answer.
// Nothing waits for that thread at exit: the next run finds the result in the cache.
#pragma once

#include "runtime-cpu/jit/Jit.h"

#include <future>

namespace cucc::runtime {

class Compilation {
public:
  /// Whether one more compilation would still leave a core for running kernels.
  static bool isCoreFree();

  bool hasStarted() const { return state.load(std::memory_order_relaxed) != Idle; }
  /// Returns false if another caller has started it.
  bool start(const KernelRequest &request);
  /// Waits for at most `timeout`. Only the first caller that finds the result ready gets it.
  std::optional<Compiled> take(Nanoseconds timeout = 0);

private:
  enum State : uint8_t { Idle, Starting, Running, Taken };

  std::atomic<State> state = Idle;
  std::shared_future<Compiled> result;
};

} // namespace cucc::runtime
