#include "runtime-cpu/schedule/HeldWork.h"

#include "runtime-cpu/schedule/ScheduleRng.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Threads.h"

#include <algorithm>
#include <deque>
#include <thread>
#include <unordered_map>

namespace cucc::runtime {
namespace {

constexpr Nanoseconds kTick = 2 * kMillisecond, kMostPatience = 500 * kMillisecond;

/// While independent work runs, the program is probably waiting for that work, so held commands age
/// this many times more slowly.
constexpr int kSlowdown = 64;

struct Command {
  uint64_t ticket; ///< Numbers the commands of all queues in the order of submission.
  Nanoseconds heldSince;
  SyncPoint awaited;
};

/// The held commands of one queue.
struct HeldQueue {
  const Command &at(Position position) const { return commands[position - queue->released() - 1]; }

  std::shared_ptr<Queue> queue;
  std::deque<Command> commands;
  unsigned polls = 0;
};

/// The position that each queue must reach.
using Needs = std::unordered_map<Queue *, Position>;

bool isReleased(const SyncPoint &point) {
  return !point.queue || point.position <= point.queue->released();
}

class HeldCommands {
public:
  HeldCommands() {
    startThread("cucc-shuffle", [this] { releaseOverdue(); });
  }

  Needs needsOf(std::span<const SyncPoint> ends) const {
    Needs needs;
    for (std::vector<SyncPoint> points(ends.begin(), ends.end()); !points.empty();) {
      const SyncPoint point = std::move(points.back());
      points.pop_back();
      if (isReleased(point))
        continue;
      Position &needed =
          needs.try_emplace(point.queue.get(), point.queue->released()).first->second;
      while (needed < point.position)
        points.push_back(queues.at(point.queue.get()).at(++needed).awaited);
    }
    return needs;
  }

  /// Releases one of the needed commands. Returns its end, or the empty sync point if none is left.
  SyncPoint releaseOne(Needs &needs) {
    std::erase_if(needs, [](const auto &need) { return need.second <= need.first->released(); });
    std::vector<std::pair<uint64_t, const HeldQueue *>> ready;
    for (const auto &[queue, position] : needs)
      if (const HeldQueue &entry = queues.at(queue); isReleased(entry.commands.front().awaited))
        ready.emplace_back(entry.commands.front().ticket, &entry);
    if (ready.empty())
      return {};
    std::ranges::sort(ready);
    // The oldest command may go first only if that lets a later command in its queue overtake
    // another queue's command.
    const HeldQueue &oldest = *ready[0].second;
    const bool skipsOldest =
        ready.size() > 1 && oldest.at(needs.at(oldest.queue.get())).ticket < ready[1].first;
    const size_t choice = skipsOldest ? rng.later(ready.size()) : rng.later(ready.size() + 1) - 1;
    const HeldQueue &chosen = *ready[choice].second;
    SyncPoint point{chosen.queue, chosen.queue->released() + 1};
    release(*point.queue, point.position);
    return point;
  }

  void release(Queue &queue, Position position) {
    HeldQueue &entry = queues.at(&queue);
    entry.commands.erase(entry.commands.begin(),
                         entry.commands.begin() + (position - queue.released()));
    queue.release(position);
    if (entry.commands.empty())
      queues.erase(&queue);
  }

  std::mutex mutex;
  std::unordered_map<Queue *, HeldQueue> queues;
  uint64_t tickets = 0;
  /// The clock that measures the age of held commands.
  Nanoseconds clock = 0;
  /// The age at which a command is released anyway. It shrinks each time that happens, so that a
  /// program that polls memory is not slow for long.
  Nanoseconds patience = kMostPatience;

private:
  [[noreturn]] void releaseOverdue() {
    for (;;) {
      std::this_thread::sleep_for(std::chrono::nanoseconds(kTick));
      const std::lock_guard lock(mutex);
      clock += IndependentWork::anyExists() ? kTick / kSlowdown : kTick;
      std::vector<SyncPoint> overdue;
      for (const auto &[queue, entry] : queues)
        if (const size_t count = std::ranges::upper_bound(entry.commands, clock - patience, {},
                                                          &Command::heldSince) -
                                 entry.commands.begin())
          overdue.push_back({entry.queue, queue->released() + count});
      for (const auto &[queue, position] : overdue)
        release(*queue, position);
      if (!overdue.empty())
        patience = std::max(patience / 4, kTick);
    }
  }

  ScheduleRng rng = ScheduleRng::next().value();
};

} // namespace

void holdCommand(Queue &queue, const SyncPoint &awaited) {
  const Locked<HeldCommands> held;
  HeldQueue &entry = held->queues[&queue];
  entry.queue = queue.shared_from_this();
  entry.commands.push_back({++held->tickets, held->clock, awaited});
}

void runHeldWork(std::span<const SyncPoint> ends) {
  if (std::ranges::all_of(ends, isReleased))
    return;
  Locked<HeldCommands> held;
  held->patience = std::min(2 * held->patience, kMostPatience);
  Needs needs = held->needsOf(ends);
  // Keep the queues alive, since the program may destroy a stream while the lock is released.
  std::vector<std::shared_ptr<Queue>> kept;
  for (const auto &[queue, position] : needs)
    kept.push_back(queue->shared_from_this());
  for (SyncPoint next = held->releaseOne(needs); next.queue; next = held->releaseOne(needs)) {
    held.unlock();
    next.wait();
    held.lock();
  }
}

void releaseHeldWork(const SyncPoint &end) {
  if (isReleased(end))
    return;
  const Locked<HeldCommands> held;
  for (const auto &[queue, position] : held->needsOf({&end, 1}))
    held->release(*queue, position);
}

void notePoll(const SyncPoint &end) {
  constexpr unsigned kPollsUntilRelease = 8;
  if (isReleased(end))
    return;
  Locked<HeldCommands> held;
  if (isReleased(end) || ++held->queues.at(end.queue.get()).polls % kPollsUntilRelease != 0)
    return;
  held.unlock();
  releaseHeldWork(end);
}

} // namespace cucc::runtime
