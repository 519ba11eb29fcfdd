// The runtime's life in a process: its start, forks, and the program's exit.
#pragma once

#include <atomic>

namespace cucc::runtime {

enum class ProcessState { Uninitialised, Ready, Forked };
extern std::atomic<ProcessState> processState;

/// Starts no thread. Refuses in a child that was forked after its parent had called this.
void initialiseOnce();
inline void initialise() {
  if (processState != ProcessState::Ready) [[unlikely]]
    initialiseOnce();
}

bool isExiting();
/// Makes isExiting() true before any exit handler runs that has been registered so far.
void watchForExit();

} // namespace cucc::runtime
