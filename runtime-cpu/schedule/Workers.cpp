#include "runtime-cpu/schedule/Workers.h"

#include "runtime-cpu/schedule/BusyQueues.h"
#include "runtime-cpu/schedule/Team.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Settings.h"
#include "runtime-cpu/support/Threads.h"

#include <algorithm>
#include <thread>

namespace cucc::runtime {
namespace {

/// For each device: the 128 kernels that it runs at once, and streams that wait beside them.
constexpr size_t kSpareThreads = 256;
/// A few microseconds. Each look takes cache lines from the thread that is launching.
constexpr unsigned kPollsPerLookAtQueues = 128;
/// A spare thread must be gone before the program's thread wants its core back.
constexpr Nanoseconds kSpareSpin = 20 * kMicrosecond;

/// A thread that starts the first time it is woken.
class alignas(cpu::kCacheLine) Sleeper {
public:
  enum State : uint32_t { Asleep, Searching, Busy };
  using Body = void (*)(Sleeper &);

  /// Returns false if it was awake.
  bool wake(const char *name, Body body) {
    uint32_t expected = Asleep;
    if (state != Asleep || !state.compare_exchange_strong(expected, Searching))
      return false;
    if (started.exchange(true))
      wakeSleepers(state);
    else if (!startThread(name, [this, body] { body(*this); }))
      state = Busy; // For ever, and the threads that wait do its work.
    return true;
  }

  /// Sleeps unless `needed()`, which is asked once wakers can see the thread asleep.
  template <class Predicate> void sleepUnless(Predicate needed) {
    state = Asleep;
    if (needed())
      state = Searching;
    sleepWhile(state, Asleep);
  }

  void become(State awake) { state.store(awake, std::memory_order_relaxed); }
  bool is(State wanted) const { return state == wanted; }

private:
  std::atomic<uint32_t> state = Asleep;
  std::atomic<bool> started = false;
};

struct Pool {
  /// Launches are asynchronous even on one core.
  std::vector<Sleeper> workers{std::max(settings().threads - 1, 1U)};
  std::vector<Sleeper> spares{kSpareThreads * settings().devices};
  Sleeper watchdog;
};

struct alignas(cpu::kCacheLine) Counter {
  std::atomic<uint32_t> value = 0;
};
Counter hostsAtWork, sparesHelping, workersAwake;
/// 0 until the pool exists.
Counter workerCount;

Pool &pool() { return immortal<Pool>(); }
bool isLastCoreFree() { return hostsAtWork.value == 0 && sparesHelping.value == 0; }

/// Helps with loops and runs queues until there has been nothing to do for `patience`.
void search(Sleeper &self, Nanoseconds patience) {
  const unsigned seat = Member::self().seat;
  Backoff backoff;
  do {
    bool worked = false;
    if (Member *owner = Member::findPosted(seat); owner && (seat != 0 || isLastCoreFree())) {
      self.become(Sleeper::Busy);
      if (seat == 0)
        ++sparesHelping.value;
      worked = owner->help(seat, [] { return true; });
      if (seat == 0)
        --sparesHelping.value;
    } else if (backoff.isEvery(kPollsPerLookAtQueues)) {
      if (const std::shared_ptr<Queue> queue = BusyQueues::claimOne(patience != 0)) {
        self.become(Sleeper::Busy);
        if (anyWorkerSleeps() && BusyQueues::anyReady())
          wakeDriver();
        BusyQueues::drive(*queue);
        worked = true;
      }
    }
    if (!self.is(Sleeper::Searching))
      self.become(Sleeper::Searching);
    if (worked)
      backoff = {};
  } while (backoff.pause() <= patience);
}

void runSpare(Sleeper &self) {
  for (;;) {
    search(self, kSpareSpin);
    self.sleepUnless([] { return false; });
  }
}

void runWatchdog(Sleeper &self) {
  for (;;) {
    // Each round takes a core from a kernel for some microseconds.
    std::this_thread::sleep_for(std::chrono::milliseconds(hostsAtWork.value ? 4 : 1));
    const bool neglected = BusyQueues::anyNeglected();
    if (neglected && anyWorkerSleeps())
      wakeDriver();
    else if (neglected || (isLastCoreFree() && Member::findPosted(0)))
      for (Sleeper &spare : pool().spares)
        if (spare.wake("cucc-spare", runSpare))
          break;
    self.sleepUnless([] { return workersAwake.value != 0 || !BusyQueues::ends().empty(); });
  }
}

void runWorker(Sleeper &self) {
  const unsigned seat = &self - pool().workers.data() + 1;
  Member::self().seat = seat;
  workerCount.value = pool().workers.size();
  for (;;) {
    ++workersAwake.value;
    pool().watchdog.wake("cucc-watchdog", runWatchdog);
    // With one core, spinning would only keep the program from running.
    search(self, settings().threads > 1 ? kSpinBeforeSleep : 0);
    --workersAwake.value;
    self.sleepUnless([&] { return BusyQueues::anyReady() || Member::findPosted(seat); });
  }
}

} // namespace

bool anyWorkerSleeps() { return workersAwake.value < workerCount.value || workerCount.value == 0; }

void wakeDriver() {
  for (Sleeper &worker : pool().workers)
    if (worker.is(Sleeper::Searching) || worker.wake("cucc-worker", runWorker))
      return;
}

void wakeHelpers(unsigned seats) {
  if (anyWorkerSleeps())
    for (Sleeper &worker : std::span(pool().workers).first(seats - 1))
      worker.wake("cucc-worker", runWorker);
}

HostAtWork::HostAtWork() { ++hostsAtWork.value; }
HostAtWork::~HostAtWork() { --hostsAtWork.value; }
bool HostAtWork::mayHelp() const { return sparesHelping.value == 0; }

} // namespace cucc::runtime
