#include "runtime-cpu/memory/MovingPages.h"

#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Sanitizers.h"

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

} // namespace

MovingPages::MovingPages() : lock(immortal<Mover>().mutex) {
  constexpr Nanoseconds kPatience = 100 * kMillisecond;
  // Under AddressSanitizer the runtime handles no faults.
  pollUntil([this, deadline = now() + kPatience] {
    return paused.areStill() || (now() > deadline && !hasAddressSanitizer());
  });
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
