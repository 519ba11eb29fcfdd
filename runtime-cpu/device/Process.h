// The runtime's life in a process: its lazy start, what happens after a fork, and the program's
// exit.
#pragma once

#include <atomic>

namespace cucc::runtime {

enum class ProcessState { Uninitialised, Ready, Forked };
extern std::atomic<ProcessState> processState;

/// Registers a step of initialise() that belongs to a higher layer. Define one at namespace scope.
/// The steps must not depend on each other. A step that refuses runs again at the next call.
class StartupStep {
public:
  explicit StartupStep(void (*step)());
};

/// Reads the settings and runs the startup steps. It starts no thread. It refuses in a child that
/// was forked after its parent had initialised the runtime.
void initialiseOnce();
inline void initialise() {
  if (processState != ProcessState::Ready) [[unlikely]]
    initialiseOnce();
}

bool isExiting();
/// Makes isExiting() turn true before any of the exit handlers registered so far runs.
void watchForExit();

} // namespace cucc::runtime
