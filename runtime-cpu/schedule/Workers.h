// The runtime's own threads, which start when they are first needed.
//
// There is one worker fewer than there are cores, because a thread of the program helps while it
// waits for the device. A monitor thread starts spare threads where that is not enough. One spare
// takes the last core when no thread of the program is helping. Other spares run the queues that a
// blocked kernel or host function would keep waiting.
#pragma once

#include "runtime-cpu/support/Counted.h"
#include "runtime-cpu/support/Waiting.h"

namespace cucc::runtime {

/// How long an idle thread polls for work. A program's next launch usually comes sooner, and waking
/// a sleeping thread takes tens of microseconds.
constexpr Nanoseconds kSpinBeforeSleep = 500 * kMicrosecond;
constexpr const char *kMonitorThreadName = "cucc-monitor";

bool anyWorkerSleeps();
/// Makes sure that a worker is looking for a queue to run, unless all are busy.
void wakeOneWorker();
/// Starts a worker, unless one has ever run.
void startFirstWorker();
/// Wakes enough workers to run a shared loop on `threads` threads.
void wakeHelpers(unsigned threads);

/// Marks a scope in which a thread of the program waits for the device and may help with its work.
/// That thread then owns the last core, which has no worker.
using HelpingHostThread = Counted<struct HelpingHostThreadKind>;
/// Marks a scope in which a spare thread uses the last core, so the program's threads must not
/// help.
using HelpingSpare = Counted<struct HelpingSpareKind>;

} // namespace cucc::runtime
