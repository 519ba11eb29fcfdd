#include "runtime-cpu/graph/Branches.h"

#include "runtime-cpu/schedule/WatchedWork.h"
#include "runtime-cpu/support/Assert.h"

#include <condition_variable>

namespace cucc::runtime {

/// Returns how long tasks may run before another task is started alongside them. A task that is not
/// expected to wait is probably just long, and sharing the cores would only slow it down.
static Nanoseconds patienceWith(bool anyMayWait) {
  return anyMayWait ? kMillisecond / 2 : 100 * kMillisecond;
}

/// The state that the tasks of one launch need in order to run.
struct Branches::Launched {
  void runTask(uint32_t index) const {
    // Events are recorded after a failure too, or their waiters would never learn of it.
    if (const Task &task = branches.tasks[index]; task.hasEvent())
      eventSteps.at(index)();
    else if (task.step && !context.error())
      task.step(context);
  }

  const Branches &branches;
  Context &context;
  const EventSteps &eventSteps;
};

/// The remainder of a run, once several threads may take its tasks. A helper thread may arrive
/// after the run has ended. It then finds no task ready, and so never uses the references in
/// Launched, which are dangling by then.
class Branches::SharedRun : Launched, public std::enable_shared_from_this<SharedRun> {
public:
  /// Takes over a run in which task `running` is in progress and all earlier tasks have ended.
  SharedRun(const Launched &launched, uint32_t running)
      : Launched(launched), missing(branches.tasks.size()),
        unfinished(branches.tasks.size() - running),
        runningThatMayWait(branches.tasks[running].mayWait) {
    for (uint32_t index = running; index < missing.size(); ++index) {
      if (index != running && !missing[index])
        ready.insert(index);
      for (const uint32_t dependent : branches.dependents[index])
        ++missing[dependent];
    }
  }

  /// Called by the thread that began the run, once its task `index` has ended. Helps to run the
  /// remaining tasks, and returns when all have ended.
  void finishAfter(uint32_t index) {
    std::unique_lock lock(mutex);
    noteEnd(index);
    for (runReadyTasks(lock); unfinished; runReadyTasks(lock))
      changed.wait(lock);
  }

  void addHelperIfStuck(Nanoseconds time) {
    const std::lock_guard lock(mutex);
    if (ready.empty() || isHelperComing || time - lastStart < patienceWith(runningThatMayWait))
      return;
    isHelperComing = true;
    std::make_shared<Queue>(context)->pushForWorker([self = shared_from_this()] {
      std::unique_lock relock(self->mutex);
      self->isHelperComing = false;
      self->runReadyTasks(relock);
    });
  }

private:
  void runReadyTasks(std::unique_lock<std::mutex> &lock) {
    while (!ready.empty()) {
      const uint32_t index = ready.extract(ready.begin()).value();
      runningThatMayWait += branches.tasks[index].mayWait;
      lastStart = now();
      lock.unlock();
      runTask(index);
      lock.lock();
      noteEnd(index);
    }
  }

  void noteEnd(uint32_t index) {
    runningThatMayWait -= branches.tasks[index].mayWait;
    for (const uint32_t dependent : branches.dependents[index])
      if (--missing[dependent] == 0)
        ready.insert(dependent);
    if (--unfinished == 0 || ready.size() > 1)
      changed.notify_one();
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::vector<uint32_t> missing; ///< For each task, the number of unfinished dependencies.
  std::set<uint32_t> ready;
  size_t unfinished;
  unsigned runningThatMayWait;
  Nanoseconds lastStart = 0;
  bool isHelperComing = false;
};

/// Runs the tasks in order on one thread, until the monitor thread hands the remaining tasks to a
/// SharedRun.
class Branches::Run : Launched {
public:
  explicit Run(const Launched &launched) : Launched(launched) {}

  void toEnd() {
    const WatchedWork watched([this](Nanoseconds time) { inspect(time); });
    for (uint32_t index = 0; index < branches.tasks.size(); ++index) {
      runTask(index);
      if (uint32_t expected = index; !running.compare_exchange_strong(expected, index + 1))
        return shared->finishAfter(index);
    }
  }

private:
  static constexpr uint32_t kShared = UINT32_MAX;

  void inspect(Nanoseconds time) {
    uint32_t index = running;
    if (index != kShared) {
      if (std::exchange(lastSeen, index) != index)
        seenSince = time;
      if (index + 1 >= branches.tasks.size() ||
          time - seenSince < patienceWith(branches.tasks[index].mayWait))
        return;
      shared = std::make_shared<SharedRun>(static_cast<const Launched &>(*this), index);
      if (!running.compare_exchange_strong(index, kShared))
        return;
    }
    shared->addHelperIfStuck(time);
  }

  std::atomic<uint32_t> running = 0;
  /// Only the monitor thread uses this pointer until `running` is kShared.
  std::shared_ptr<SharedRun> shared;
  uint32_t lastSeen = kShared;
  Nanoseconds seenSince = 0;
};

Branches::Branches(std::vector<Task> allTasks, std::span<const Edge> edges)
    : tasks(std::move(allTasks)), dependents(tasks.size()) {
  for (const auto [from, to] : edges) {
    CUCC_ASSERT(from < to && to < tasks.size(), "a task follows its dependencies");
    dependents[from].push_back(to);
  }
}

// Event::record and Event::makeWait work only on streams, so each task with an event gets an
// internal stream of its own.
Branches::EventSteps Branches::bindEvents(Context &context) const {
  EventSteps steps;
  for (uint32_t index = 0; index < tasks.size(); ++index) {
    const Task &task = tasks[index];
    if (!task.hasEvent())
      continue;
    const std::shared_ptr<Stream> stream = Stream::createInternal(context);
    if (task.awaited) {
      task.awaited->makeWait(*stream);
      steps[index] = [end = stream->syncPoint()] { end.wait(); };
      continue;
    }
    const Latch reached(context);
    stream->pushWait(reached.syncPoint());
    task.recorded->record(*stream);
    steps[index] = [reached, end = stream->syncPoint()] {
      reached.open();
      end.wait();
    };
  }
  return steps;
}

void Branches::run(Context &context, const EventSteps &eventSteps) const {
  Run({*this, context, eventSteps}).toEnd();
}

} // namespace cucc::runtime
