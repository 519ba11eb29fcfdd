// Stops the device's writes while pages move. Memory that is exported for the first time is copied
// into a memory file, which is then mapped in its place. A write between the two steps would be
// lost.
//
// So the queues pause, and their running commands get a moment to end. A kernel that does not end
// may be waiting for the exporting thread, and must be left running. The mover therefore makes the
// pages read-only before it copies them. A thread that writes to them faults, waits for the move,
// and writes again.
#pragma once

#include <mutex>

namespace cucc::runtime {

/// No queue starts a command while a MovingPages exists. Constructing a second object blocks until
/// the first is destroyed.
class MovingPages {
public:
  MovingPages() noexcept;
  ~MovingPages();

  /// The SIGSEGV handler calls this. If a move may have caused the fault, it waits for that move
  /// and returns true, and the instruction must run again. For a second fault without a new move it
  /// returns false.
  static bool awaitCauseOfFault();

private:
  const std::lock_guard<std::mutex> lock;
};

} // namespace cucc::runtime
