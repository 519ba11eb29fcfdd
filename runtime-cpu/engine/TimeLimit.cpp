#include "runtime-cpu/engine/TimeLimit.h"

#include "runtime-cpu/device/Process.h"
#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Settings.h"
#include "runtime-cpu/support/Signals.h"
#include "runtime-cpu/support/Symbols.h"
#include "runtime-cpu/support/Threads.h"

#include <csignal>
#include <map>
#include <thread>

namespace cucc::runtime {
namespace {

/// Programs number their real-time signals from SIGRTMIN up, and valgrind takes the last.
int interruption() { return SIGRTMAX - 3; }
/// The address of this tag distinguishes the runtime's signals from any that the program sends.
char interruptionTag;

bool filterInterruption(int, siginfo_t &info, void *context) {
  if (info.si_code != SI_QUEUE || info.si_value.sival_ptr != &interruptionTag)
    return false;
  Block *block = Block::running();
  if (!block || !block->grid->isOverdue())
    return true;
  // Only the kernel's own code can be abandoned, since the runtime and the C library may hold
  // locks.
  const void *library = objectHolding(cpu::interruptedCode(context));
  if (!library ||
      library == objectHolding(reinterpret_cast<void *>(block->grid->kernel.record.entry)))
    onSignalStack([&] { block->timeOut(Block::Where::Signal); });
  return true;
}

/// For each thread that runs kernels, its deadline, or 0 if it has none.
using Deadlines = std::map<pthread_t, const std::atomic<Nanoseconds> *>;

struct Watcher {
  Watcher() {
    startThread("cucc-timeout", [this] {
      const Nanoseconds rest = std::min(settings().timeout / 8, 100 * kMillisecond);
      // A signal may arrive where the block cannot be abandoned, so it is soon sent again.
      for (;;)
        std::this_thread::sleep_for(
            std::chrono::nanoseconds(interruptLate() ? kMillisecond : rest));
    });
  }

  bool interruptLate() {
    const std::lock_guard lock(mutex);
    bool any = false;
    for (const auto &[thread, deadline] : all)
      if (const Nanoseconds from = *deadline; from && now() > from)
        any = pthread_sigqueue(thread, interruption(), {.sival_ptr = &interruptionTag}) == 0;
    return any;
  }

  std::mutex mutex;
  Deadlines all;
};

struct Watched {
  Watched() { Locked<Watcher>()->all[pthread_self()] = &from; }
  ~Watched() { Locked<Watcher>()->all.erase(pthread_self()); }

  std::atomic<Nanoseconds> from = 0;
};

} // namespace

static const StartupStep kFilterInterruptions([] {
  if (settings().timeout)
    filterSignal(interruption(), filterInterruption);
});

TimeLimit::TimeLimit() : deadline(settings().timeout ? now() + settings().timeout : 0) {}

Nanoseconds TimeLimit::watch(Nanoseconds from) {
  return PerThread<Watched>::get().from.exchange(from);
}

} // namespace cucc::runtime
