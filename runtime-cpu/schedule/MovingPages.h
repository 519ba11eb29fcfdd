// Device memory that is exported for the first time is copied into a memory file, which is then
// mapped in its place. A write between the copy and the mapping would be lost.
//
// So the queues pause, and their running commands get a moment to end. A kernel that does not may
// be waiting for the exporting thread. The mover therefore makes the pages read-only before it
// copies them: a thread that writes to them faults, waits for the move, and writes again.
#pragma once

#include "runtime-cpu/schedule/BusyQueues.h"

namespace cucc::runtime {

class MovingPages {
public:
  MovingPages();
  MovingPages(const MovingPages &) = delete;
  ~MovingPages();

  /// For the handler of SIGSEGV. Returns true, once it is over, if a move may have caused the
  /// fault. The instruction must then run again; if it faults again, this returns false.
  static bool awaitCauseOfFault();

private:
  const std::lock_guard<std::mutex> lock;
  const PausedQueues paused;
};

} // namespace cucc::runtime
