#include "runtime-cpu/schedule/BusyQueues.h"

#include "runtime-cpu/schedule/HeldWork.h"
#include "runtime-cpu/schedule/Team.h"
#include "runtime-cpu/support/Lifetime.h"

#include <algorithm>

namespace cucc::runtime {

void BusyQueues::add(std::shared_ptr<Queue> queue) {
  Locked<BusyQueues>()->queues.push_back(std::move(queue));
}

bool BusyQueues::unlistIfIdle(Queue &queue) const {
  // A few idle queues stay listed, so that streams in constant use are not added again at each
  // launch.
  constexpr size_t kKept = 4;
  if (queues.size() <= kKept || !queue.isIdle())
    return false;
  const std::unique_lock lock(queue.mutex, std::try_to_lock);
  if (lock && queue.isIdle())
    queue.listed = false;
  return lock && !queue.listed;
}

BusyQueues::SyncPoints BusyQueues::ends() {
  const Locked<BusyQueues> busy;
  std::erase_if(busy->queues, [&](const auto &queue) { return busy->unlistIfIdle(*queue); });
  SyncPoints points;
  for (const std::shared_ptr<Queue> &queue : busy->queues)
    if (const Position end = queue->end(); !queue->hasReached(end))
      points.push_back({queue, end});
  return points;
}

bool BusyQueues::anyReady() {
  return std::ranges::any_of(Locked<BusyQueues>()->queues, &Queue::isReady);
}

bool BusyQueues::isStillReady(Queue &queue, Position &seenAt) {
  if (!queue.isReady())
    return false;
  const Position position = queue.completed;
  return std::exchange(seenAt, position) == position;
}

bool BusyQueues::anyNeglected() {
  return std::ranges::any_of(Locked<BusyQueues>()->queues, [](auto &queue) {
    return isStillReady(*queue, queue->seenByMonitor);
  });
}

std::shared_ptr<Queue> BusyQueues::claimOne(bool patient) {
  BusyQueues &busy = immortal<BusyQueues>();
  const std::unique_lock lock(busy.mutex, std::try_to_lock);
  if (!lock)
    return nullptr;
  // Each queue that is examined goes to the back, so that the next search starts with others.
  for (size_t left = busy.queues.size(); left > 0; --left) {
    const bool isDropped = busy.unlistIfIdle(*busy.queues.front());
    std::shared_ptr<Queue> next = std::move(busy.queues.front());
    busy.queues.pop_front();
    if (isDropped)
      continue;
    Queue &queue = *busy.queues.emplace_back(std::move(next));
    if ((patient ? isStillReady(queue, queue.seenByWorker) : queue.isReady()) &&
        queue.claim(TeamThread::self()))
      return busy.queues.back();
  }
  return nullptr;
}

void BusyQueues::waitUnlessStuck(const SyncPoints &points) {
  constexpr Nanoseconds kPatience = 1000 * kMillisecond;
  // A signal's handler may have interrupted a command that this thread was running.
  const auto mayNeedCaller = [] { return OpenEndedWork::anyExists() || Queue::running(); };
  for (const SyncPoint &point : points)
    releaseHeldWork(point);
  for (const SyncPoint &point : points)
    pollUntil([&] {
      return point.isReached() ||
             (mayNeedCaller() && point.queue->isStuck(kPatience) && mayNeedCaller());
    });
}

void waitForAll(const BusyQueues::SyncPoints &points) {
  runHeldWork({points.data(), points.size()});
  for (const SyncPoint &point : points)
    point.wait();
}

void keepForQueuedWork(const std::shared_ptr<void> &object) {
  for (const SyncPoint &end : BusyQueues::ends())
    end.queue->push([object] {});
}

} // namespace cucc::runtime
