#include "runtime-cpu/schedule/MovingPages.h"

#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Sanitizers.h"
#include "runtime-cpu/support/Signals.h"

#include <cerrno>
#include <utility>

namespace cucc::runtime {
namespace {

struct Mover {
  std::mutex mutex;
};

/// Counts the starts and the ends of moves, so it is odd during one.
std::atomic<uint32_t> phase;
[[gnu::tls_model("initial-exec")]] thread_local uint32_t phaseOfLastRetry;

/// Under AddressSanitizer the runtime otherwise handles no faults. Other faults still reach it.
void catchWritesBeforeSanitizer() {
  static bool isInstalled = false; // Under the mover's lock.
  if (!std::exchange(isInstalled, true))
    filterSignal(SIGSEGV, [](int, siginfo_t &info, void *) {
      return info.si_code == SEGV_ACCERR && MovingPages::awaitCauseOfFault();
    });
}

} // namespace

MovingPages::MovingPages() : lock(immortal<Mover>().mutex) {
  constexpr Nanoseconds kPatience = 100 * kMillisecond;
  pollUntil([this, deadline = now() + kPatience] { return paused.areStill() || now() > deadline; });
  if (hasAddressSanitizer() && !paused.areStill())
    catchWritesBeforeSanitizer();
  ++phase;
}

MovingPages::~MovingPages() {
  ++phase;
  wakeSleepers(phase);
}

bool MovingPages::awaitCauseOfFault() {
  const int savedErrno = errno;
  uint32_t seen = phase;
  if (seen % 2)
    sleepWhile(phase, seen++);
  errno = savedErrno;
  return std::exchange(phaseOfLastRetry, seen) != seen;
}

} // namespace cucc::runtime
