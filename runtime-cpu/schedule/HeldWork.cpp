#include "runtime-cpu/schedule/HeldWork.h"

#include "runtime-cpu/schedule/Shuffle.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Threads.h"

#include <algorithm>
#include <deque>
#include <thread>
#include <unordered_map>

namespace cucc::runtime {
namespace {

constexpr Nanoseconds kTick = 2 * kMillisecond, kMostPatience = 500 * kMillisecond;

struct Command {
  uint64_t ticket; ///< Counts the commands of all queues.
  Nanoseconds heldSince;
  Mark awaited;
};

/// The held commands of one queue.
struct Line {
  const Command &at(Position position) const { return commands[position - queue->released() - 1]; }

  std::shared_ptr<Queue> queue;
  std::deque<Command> commands;
  unsigned polls = 0;
};

/// How far each queue must get.
using Needs = std::unordered_map<Queue *, Position>;

bool isReleased(const Mark &mark) { return !mark.queue || mark.position <= mark.queue->released(); }

class Books {
public:
  Books() {
    startThread("cucc-shuffle", [this] { keepTime(); });
  }

  Needs needsOf(std::span<const Mark> ends) const {
    Needs needs;
    for (std::vector<Mark> marks(ends.begin(), ends.end()); !marks.empty();) {
      const Mark mark = std::move(marks.back());
      marks.pop_back();
      if (isReleased(mark))
        continue;
      Position &needed = needs.try_emplace(mark.queue.get(), mark.queue->released()).first->second;
      while (needed < mark.position)
        marks.push_back(lines.at(mark.queue.get()).at(++needed).awaited);
    }
    return needs;
  }

  /// Empty when nothing more is needed.
  Mark releaseOne(Needs &needs) {
    std::erase_if(needs, [](const auto &need) { return need.second <= need.first->released(); });
    std::vector<std::pair<uint64_t, const Line *>> ready;
    for (const auto &[queue, position] : needs)
      if (const Line &line = lines.at(queue); isReleased(line.commands.front().awaited))
        ready.emplace_back(line.commands.front().ticket, &line);
    if (ready.empty())
      return {};
    std::ranges::sort(ready);
    // The oldest goes first only if that lets a later command of its queue overtake another.
    const Line &oldest = *ready[0].second;
    const bool skipsOldest =
        ready.size() > 1 && oldest.at(needs.at(oldest.queue.get())).ticket < ready[1].first;
    const Line &chosen =
        *ready[skipsOldest ? dice.later(ready.size()) : dice.later(ready.size() + 1) - 1].second;
    Mark mark{chosen.queue, chosen.queue->released() + 1};
    release(*mark.queue, mark.position);
    return mark;
  }

  void release(Queue &queue, Position position) {
    Line &line = lines.at(&queue);
    line.commands.erase(line.commands.begin(),
                        line.commands.begin() + (position - queue.released()));
    queue.release(position);
    if (line.commands.empty())
      lines.erase(&queue);
  }

  std::mutex mutex;
  std::unordered_map<Queue *, Line> lines;
  uint64_t tickets = 0;
  /// Runs slowly while there is independent work.
  Nanoseconds clock = 0;
  /// Shrinks each time that it runs out, so that a program that polls is not slow for long.
  Nanoseconds patience = kMostPatience;
  std::atomic<unsigned> independent = 0;

private:
  [[noreturn]] void keepTime() {
    for (;;) {
      std::this_thread::sleep_for(std::chrono::nanoseconds(kTick));
      const std::lock_guard lock(mutex);
      clock += independent ? kTick / 64 : kTick;
      std::vector<Mark> overdue;
      for (const auto &[queue, line] : lines)
        if (const size_t count =
                std::ranges::upper_bound(line.commands, clock - patience, {}, &Command::heldSince) -
                line.commands.begin())
          overdue.push_back({line.queue, queue->released() + count});
      for (const auto &[queue, position] : overdue)
        release(*queue, position);
      if (!overdue.empty())
        patience = std::max(patience / 4, kTick);
    }
  }

  Dice dice = Dice::next().value();
};

} // namespace

void holdCommand(Queue &queue, const Mark &awaited) {
  Books &books = immortal<Books>();
  const std::lock_guard lock(books.mutex);
  Line &line = books.lines[&queue];
  line.queue = queue.shared_from_this();
  line.commands.push_back({++books.tickets, books.clock, awaited});
}

void runHeldWork(std::span<const Mark> ends) {
  if (std::ranges::all_of(ends, isReleased))
    return;
  Books &books = immortal<Books>();
  std::unique_lock lock(books.mutex);
  books.patience = std::min(2 * books.patience, kMostPatience);
  Needs needs = books.needsOf(ends);
  // The program may destroy a stream meanwhile.
  std::vector<std::shared_ptr<Queue>> kept;
  for (const auto &[queue, position] : needs)
    kept.push_back(queue->shared_from_this());
  for (Mark next; (next = books.releaseOne(needs)).queue; lock.lock()) {
    lock.unlock();
    next.wait();
  }
}

void releaseHeldWork(const Mark &end) {
  if (isReleased(end))
    return;
  Books &books = immortal<Books>();
  const std::lock_guard lock(books.mutex);
  for (const auto &[queue, position] : books.needsOf({&end, 1}))
    books.release(*queue, position);
}

void notePoll(const Mark &end) {
  constexpr unsigned kPollsUntilRelease = 8;
  if (isReleased(end))
    return;
  Books &books = immortal<Books>();
  std::unique_lock lock(books.mutex);
  if (isReleased(end) || ++books.lines.at(end.queue.get()).polls % kPollsUntilRelease != 0)
    return;
  lock.unlock();
  releaseHeldWork(end);
}

IndependentWork::IndependentWork() { ++immortal<Books>().independent; }
IndependentWork::~IndependentWork() { --immortal<Books>().independent; }

} // namespace cucc::runtime
