// Finds waits on memory that can never end.
//
// An OS thread is idle while all its blocks spin in loops that change nothing. Any other thread
// could still write what they wait for, at any later time. So a deadlock is certain only if every
// thread of the process is either idle or asleep until another thread wakes it, and nothing outside
// the process can write its memory or wake a thread. /proc answers those questions.
#pragma once

#include "runtime-cpu/engine/Residency.h"
#include "runtime-cpu/support/Waiting.h"

namespace cucc::runtime {

class DeadlockDetector {
public:
  enum class Verdict { None, LongWait, Deadlock };

  explicit DeadlockDetector(const Residency &grid) : grid(grid) {}
  DeadlockDetector(const DeadlockDetector &) = delete;
  ~DeadlockDetector() { noteProgress(); }

  void noteProgress();
  /// Notes that each of this thread's blocks has had a turn and done nothing.
  Verdict noteIdleRound();

private:
  bool isCertain();
  bool isWholeGridIdle() const;

  const Residency &grid;
  Nanoseconds idleSince = 0, nextInspection = 0;
  uint64_t rounds = 0;
  bool isListed = false;
};

} // namespace cucc::runtime
