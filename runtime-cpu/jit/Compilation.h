// Decides when SIMD code is worth compiling, and has it compiled while launches go on.
//
// Nobody knows how long a kernel will still be used. So it is compiled once the time that the code
// would have saved so far, and will save in the running launch, exceeds the time to compile it.
// That time is first guessed from the kernel's size. The JIT finds a better figure early in its
// work, and postpones the rest if that figure is too high.
#pragma once

#include "runtime-cpu/jit/Jit.h"

#include <future>

namespace cucc::runtime {

class Compilation {
public:
  /// Launches may stop and wait for urgent code, since they would get little done without it.
  enum class Urgency { Urgent, InBackground };

  /// `install` gets the JIT's final answer, once. `request` must outlive this object.
  Compilation(const KernelRequest &request, Nanoseconds predicted, Urgency urgency,
              std::function<void(const Compiled &)> install)
      : request(request), urgency(urgency), install(std::move(install)), predicted(predicted) {}

  /// Installs the code if it is cached. With `mayCompile`, it otherwise waits for the JIT.
  void obtain(bool mayCompile);
  /// Counts what the code would have saved in earlier processes.
  void addHistory(Nanoseconds saving) { history = saving; }
  /// Adds processor time that the code would have saved. `expected` is what it could save in the
  /// rest of the launch. Returns the saving so far in this process.
  Nanoseconds account(Nanoseconds saving, double expected);
  /// Like account, for a launch of which nothing has run. It will last at least `duration`.
  void anticipate(double expected, double duration);

  bool isRunning() const { return state == State::Running; }
  bool hasStarted() const { return state != State::Idle; }

private:
  enum class State : uint8_t { Idle, Running, Done };

  void advance(double inThisProcess, double duration = 0);
  void start(Nanoseconds allowance);
  void receive(const Compiled &answer);

  const KernelRequest &request;
  const Urgency urgency;
  const std::function<void(const Compiled &)> install;
  std::atomic<Nanoseconds> predicted, history = 0, saved = 0;
  std::atomic<State> state = State::Idle;

  std::mutex mutex; ///< Guards changes of state, and the fields below.
  bool wasPostponed = false;
  Nanoseconds startTime = 0;
  std::shared_future<Compiled> pending;
};

} // namespace cucc::runtime
