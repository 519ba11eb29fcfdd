// The runtime's own threads, which start when they are first needed.
//
// There is one worker fewer than there are cores, because the program's thread helps while it
// waits. A watchdog makes up for that with spare threads: one takes the last core when no thread
// of the program is helping, and others run the queues that a blocked kernel or host function
// would keep waiting.
#pragma once

#include "runtime-cpu/support/Waiting.h"

namespace cucc::runtime {

constexpr Nanoseconds kSpinBeforeSleep = 500 * kMicrosecond;

bool anyWorkerSleeps();
/// Sees to it that a worker is looking for a queue to run, if any is free.
void wakeDriver();
/// Wakes the workers whose seats are below `seats`.
void wakeHelpers(unsigned seats);

/// Says that a thread of the program is awake and waiting, and so takes the last core.
class HostAtWork {
public:
  HostAtWork();
  HostAtWork(const HostAtWork &) = delete;
  ~HostAtWork();

  /// False while a spare thread has that core.
  bool mayHelp() const;
};

} // namespace cucc::runtime
