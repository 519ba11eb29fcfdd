#include "runtime-cpu/schedule/Workers.h"

#include "runtime-cpu/schedule/BusyQueues.h"
#include "runtime-cpu/schedule/Team.h"
#include "runtime-cpu/schedule/WatchedWork.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Settings.h"
#include "runtime-cpu/support/Threads.h"

#include <thread>

namespace cucc::runtime {
namespace {

using namespace std::chrono_literals;

/// A device runs 128 kernels at once, and as many streams may wait beside them.
constexpr size_t kSparesPerDevice = 256;
/// Looking at the queues takes cache lines from the thread that is launching, so an idle worker
/// does it only every few microseconds.
constexpr unsigned kPollsPerLookAtQueues = 128;
/// An idle spare must be asleep before the program's thread wants its core back.
constexpr Nanoseconds kSpareSpin = 20 * kMicrosecond;
/// Each round of the monitor takes a core from a kernel for some microseconds, so rounds are rarer
/// while the program's thread is helping and no core is idle.
constexpr auto kMonitorPeriod = 1ms, kMonitorPeriodWhileHelped = 4ms;

/// A thread that starts the first time it is woken.
class alignas(cpu::kCacheLine) LazyThread {
public:
  enum State : uint32_t { Asleep, Searching, Busy };
  using Body = void (*)(LazyThread &);

  /// Returns false if the thread was already awake.
  bool wake(const char *name, Body body) {
    uint32_t expected = Asleep;
    if (state != Asleep || !state.compare_exchange_strong(expected, Searching))
      return false;
    if (hasStarted.exchange(true))
      wakeSleepers(state);
    else if (!startThread(name, [this, body] { body(*this); }))
      state = Busy; // It is never woken again, and waiting threads do its work.
    return true;
  }

  /// `isNeeded` is checked after the thread is marked asleep, so that no wake-up is lost.
  template <class Predicate> void sleepUnless(Predicate isNeeded) {
    state = Asleep;
    if (isNeeded())
      state = Searching;
    sleepWhile(state, Asleep);
  }

  void become(State awake) { state.store(awake, std::memory_order_relaxed); }
  bool is(State wanted) const { return state == wanted; }

private:
  std::atomic<uint32_t> state = Asleep;
  std::atomic<bool> hasStarted = false;
};

struct ThreadPool {
  /// There is a worker even on one core, since launches are asynchronous.
  std::vector<LazyThread> workers{std::max(settings().threads - 1, 1U)};
  std::vector<LazyThread> spares{kSparesPerDevice * settings().devices};
  LazyThread monitor;
};

struct alignas(cpu::kCacheLine) Counter : std::atomic<uint32_t> {};
Counter workersAwake;
/// This is 0 until the first worker has started.
Counter workerCount;

ThreadPool &pool() { return immortal<ThreadPool>(); }
bool isLastCoreFree() { return !HelpingHostThread::anyExists() && !HelpingSpare::anyExists(); }

/// Returns whether there was a shared loop that the thread could help with.
bool helpWithLoop(LazyThread &self, unsigned slot) {
  const bool isSpare = slot == 0;
  TeamThread *owner = TeamThread::findLoopFor(slot);
  if (!owner || (isSpare && !isLastCoreFree()))
    return false;
  self.become(LazyThread::Busy);
  std::optional<HelpingSpare> onLastCore;
  if (isSpare)
    onLastCore.emplace();
  return owner->help(slot, [] { return true; });
}

/// Returns whether there was a queue to run. `patient` is as in BusyQueues::claimOne.
bool runReadyQueue(LazyThread &self, bool patient) {
  const std::shared_ptr<Queue> queue = BusyQueues::claimOne(patient);
  if (!queue)
    return false;
  self.become(LazyThread::Busy);
  if (anyWorkerSleeps() && BusyQueues::anyReady())
    wakeOneWorker();
  BusyQueues::runClaimed(*queue);
  return true;
}

/// Helps with loops and runs queues until there has been nothing to do for `patience`.
void workUntilIdle(LazyThread &self, Nanoseconds patience) {
  const unsigned slot = TeamThread::self().slot;
  Backoff backoff;
  do {
    if (helpWithLoop(self, slot) ||
        (backoff.isEvery(kPollsPerLookAtQueues) && runReadyQueue(self, patience != 0)))
      backoff = {};
    if (!self.is(LazyThread::Searching))
      self.become(LazyThread::Searching);
  } while (backoff.pause() <= patience);
}

void runSpare(LazyThread &self) {
  for (;;) {
    workUntilIdle(self, kSpareSpin);
    self.sleepUnless([] { return false; });
  }
}

void runMonitor(LazyThread &self) {
  for (;;) {
    std::this_thread::sleep_for(HelpingHostThread::anyExists() ? kMonitorPeriodWhileHelped
                                                               : kMonitorPeriod);
    WatchedWork::inspectAll();
    const bool isQueueNeglected = BusyQueues::anyNeglected();
    if (isQueueNeglected && anyWorkerSleeps())
      wakeOneWorker();
    else if (isQueueNeglected || (isLastCoreFree() && TeamThread::findLoopFor(0)))
      for (LazyThread &spare : pool().spares)
        if (spare.wake("cucc-spare", runSpare))
          break;
    self.sleepUnless([] { return workersAwake != 0 || !BusyQueues::ends().empty(); });
  }
}

void runWorker(LazyThread &self) {
  const unsigned slot = &self - pool().workers.data() + 1;
  TeamThread::self().slot = slot;
  workerCount.store(pool().workers.size());
  for (;;) {
    ++workersAwake;
    pool().monitor.wake(kMonitorThreadName, runMonitor);
    // With one core, spinning would only keep the program from running.
    workUntilIdle(self, settings().threads > 1 ? kSpinBeforeSleep : 0);
    --workersAwake;
    self.sleepUnless([&] { return BusyQueues::anyReady() || TeamThread::findLoopFor(slot); });
  }
}

} // namespace

bool anyWorkerSleeps() { return workersAwake < workerCount || workerCount == 0; }

void wakeOneWorker() {
  for (LazyThread &worker : pool().workers)
    if (worker.is(LazyThread::Searching) || worker.wake("cucc-worker", runWorker))
      return;
}

void startFirstWorker() {
  if (workerCount == 0)
    wakeOneWorker();
}

void wakeHelpers(unsigned threads) {
  if (anyWorkerSleeps())
    for (LazyThread &worker : std::span(pool().workers).first(threads - 1))
      worker.wake("cucc-worker", runWorker);
}

} // namespace cucc::runtime
