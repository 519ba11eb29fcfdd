#include "runtime-cpu/schedule/MovingPages.h"

#include "runtime-cpu/schedule/BusyQueues.h"
#include "runtime-cpu/schedule/Workers.h"
#include "runtime-cpu/support/Sanitizers.h"
#include "runtime-cpu/support/Signals.h"

#include <cerrno>
#include <utility>

namespace cucc::runtime {
namespace {

constinit std::mutex moverMutex;

/// Counts the starts and the ends of moves, so it is odd during one.
std::atomic<uint32_t> phase;
[[gnu::tls_model("initial-exec")]] thread_local uint32_t phaseOfLastRetry;

/// Under AddressSanitizer the runtime has no fault handler, so this installs a handler only for
/// faults that a move causes.
void catchWritesBeforeSanitizer() {
  static bool isInstalled = false; // moverMutex guards it.
  if (!std::exchange(isInstalled, true))
    filterSignal(SIGSEGV, [](int, siginfo_t &info, void *) {
      return info.si_code == SEGV_ACCERR && MovingPages::awaitCauseOfFault();
    });
}

} // namespace

MovingPages::MovingPages() noexcept : lock(moverMutex) {
  constexpr Nanoseconds kPatience = 100 * kMillisecond;
  const auto anyRuns = [] {
    return std::ranges::any_of(BusyQueues::ends(),
                               [](const SyncPoint &end) { return end.queue->runner != nullptr; });
  };
  Queue::areAllPaused = true;
  pollUntil([&, deadline = now() + kPatience] { return !anyRuns() || now() > deadline; });
  if (hasAddressSanitizer() && anyRuns())
    catchWritesBeforeSanitizer();
  ++phase;
}

MovingPages::~MovingPages() {
  ++phase;
  wakeSleepers(phase);
  Queue::areAllPaused = false;
  if (BusyQueues::anyReady())
    wakeOneWorker();
}

bool MovingPages::awaitCauseOfFault() {
  const int savedErrno = errno;
  uint32_t seen = phase;
  if (seen % 2) {
    sleepWhile(phase, seen);
    ++seen;
  }
  errno = savedErrno;
  return std::exchange(phaseOfLastRetry, seen) != seen;
}

} // namespace cucc::runtime
