#include "runtime-cpu/engine/TimeLimit.h"

#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Settings.h"
#include "runtime-cpu/support/Threads.h"

#include <csignal>
#include <dlfcn.h>
#include <set>
#include <thread>

namespace cucc::runtime {
namespace {

/// Programs take theirs from SIGRTMIN up, and valgrind takes the last.
int interruption() { return SIGRTMAX - 3; }

/// Null for the JIT's code.
const void *libraryOf(void *code) {
  dl_find_object found;
  return _dl_find_object(code, &found) == 0 ? found.dlfo_link_map : nullptr;
}

void handle(int, siginfo_t *, void *context) {
  Block *block = Block::running();
  if (!block || !block->grid->isOverdue())
    return;
  // The runtime and the C library may be holding locks.
  const void *library = libraryOf(cpu::interruptedCode(context));
  if (!library ||
      library == libraryOf(reinterpret_cast<void *>(block->grid->launch.function->kernel.entry)))
    block->timeOut(Block::Where::Signal);
}

struct Watched {
  Watched();
  ~Watched();

  const pthread_t thread = pthread_self();
  std::atomic<Nanoseconds> from = 0;
};

struct Watcher {
  Watcher() {
    struct sigaction action{};
    action.sa_sigaction = handle;
    // The handler leaves by a switch of fibers, which does not restore the signal mask.
    action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART;
    sigaction(interruption(), &action, nullptr);
    startThread("cucc-timeout", [this] {
      const Nanoseconds rest = std::min(settings().timeout / 8, 100 * kMillisecond);
      for (;;)
        std::this_thread::sleep_for(
            std::chrono::nanoseconds(interruptLate() ? kMillisecond : rest));
    });
  }

  bool interruptLate() {
    const std::lock_guard lock(mutex);
    bool any = false;
    for (const Watched *watched : all)
      if (const Nanoseconds from = watched->from; from && now() > from)
        any = pthread_kill(watched->thread, interruption()) == 0;
    return any;
  }

  std::mutex mutex;
  std::set<const Watched *> all;
};

Watched::Watched() {
  Watcher &watcher = immortal<Watcher>();
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, interruption());
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  const std::lock_guard lock(watcher.mutex);
  watcher.all.insert(this);
}

Watched::~Watched() {
  Watcher &watcher = immortal<Watcher>();
  const std::lock_guard lock(watcher.mutex);
  watcher.all.erase(this);
}

} // namespace

TimeLimit::TimeLimit() : deadline(settings().timeout ? now() + settings().timeout : 0) {}

Nanoseconds TimeLimit::watch(Nanoseconds from) {
  return PerThread<Watched>::get().from.exchange(from);
}

} // namespace cucc::runtime
