#include "runtime-cpu/schedule/Queue.h"

#include "runtime-cpu/schedule/BusyQueues.h"
#include "runtime-cpu/schedule/HeldWork.h"
#include "runtime-cpu/schedule/Team.h"
#include "runtime-cpu/schedule/Workers.h"
#include "runtime-cpu/support/Assert.h"
#include "runtime-cpu/support/HostState.h"
#include "runtime-cpu/support/Settings.h"
#include "runtime-cpu/support/Threads.h"

namespace cucc::runtime {

[[gnu::tls_model("initial-exec")]] static thread_local Queue *runningQueue;

Queue *Queue::running() { return runningQueue; }

Queue::Queue(Context &context, bool isBlocking)
    : context(context), isBlocking(isBlocking), holdsCommands(settings().shuffleSeed),
      releasedUpTo(holdsCommands ? 0 : UINT64_MAX) {}

Latch::Latch(Context &context) : queue(std::make_shared<Queue>(context)) {
  queue->holdsCommands = false;
  queue->releasedUpTo = UINT64_MAX;
  // Pretend that the next command needs a worker, so that a waiting thread sleeps instead of trying
  // to run the queue.
  queue->reservedForWorker = 1;
}

void Queue::hold(Command &command) {
  holdCommand(*this, command.kind == Kind::Wait
                         ? reinterpret_cast<WaitAction *>(&command + 1)->point
                         : SyncPoint());
}

void Queue::release(Position position) {
  releasedUpTo = position;
  wakeOneWorker();
}

void Queue::pushWait(const SyncPoint &point) {
  if (point.queue.get() != this && !point.isReached())
    push(Kind::Wait, WaitAction{point}, 0, [](char *) {});
}

void Queue::prepareFor(size_t bytes) {
  if (!listed) {
    BusyQueues::add(shared_from_this());
    listed = true;
  }
  if (bytes < static_cast<size_t>(tailEnd - tail))
    return;
  CUCC_ASSERT(bytes + cpu::kCacheLine <= sizeof(Chunk::bytes), "a command fits in a chunk");
  const size_t next = chunks.empty() ? 0 : tailChunk + 1;
  if (chunks.size() < 2 || !hasReached(chunks[next % chunks.size()]->lastCommand))
    chunks.emplace(chunks.begin() + next, new Chunk);
  Chunk &chunk = *chunks[next % chunks.size()];
  if (tail) {
    // The runner reads the link on its way to the command that is about to be pushed.
    chunks[tailChunk]->lastCommand = pushed + 1;
    auto *link = new (tail) Command{nullptr, 0, Kind::NextChunk};
    new (link + 1) char *(chunk.bytes);
  } else {
    head = chunk.bytes;
  }
  tailChunk = next % chunks.size();
  tail = chunk.bytes;
  tailEnd = std::end(chunk.bytes);
}

void Queue::announce(Position position) {
  if (anyWorkerSleeps() && !runner)
    wakeOneWorker();
  // As on a GPU, a thread that runs far ahead is held back. That bounds the queue's memory. But a
  // stuck queue may be waiting for this thread, so the thread may then run much further ahead.
  constexpr Position kMostAhead = 4096, kMostAheadOfStuck = 1 << 20;
  constexpr Nanoseconds kPatience = 100 * kMillisecond;
  if (position % kMostAhead != 0 || hasReached(position - kMostAhead)) [[likely]]
    return;
  if (holdsCommands || position - completed > kMostAheadOfStuck || !isStuck(kPatience))
    wait(position - kMostAhead);
}

bool Queue::isStuck(Nanoseconds patience) {
  const Position seen = completed;
  if (seen != stuckAt)
    pollUntil([&, deadline = now() + patience] {
      return completed != seen || isIdle() || now() > deadline;
    });
  if (completed != seen || isIdle())
    return false;
  stuckAt = seen;
  return true;
}

bool Queue::isReady() {
  return !runner && !hasReached(runnableEnd()) && !areAllPaused && currentBlocker().isReached();
}

bool Queue::claimIfIdle() {
  if (holdsCommands || runningQueue || !hasStackForDeviceWork())
    return false;
  // The thread that ran the last command may be about to give the queue up.
  for (Backoff backoff; isIdle(); backoff.pause())
    if (claim(TeamThread::self()))
      return true;
  return false;
}

void Queue::runIfNext(Position position) {
  // A worker that the first launch has to start is apt to take the core from the thread that runs
  // block 0, and programs count on that block starting first.
  startFirstWorker();
  const PreservedHostState preserved;
  runClaimed(hasReached(position - 1) ? position : 0, false);
}

void Queue::runClaimed(Position limit, bool onWorker) {
  Queue *const outer = std::exchange(runningQueue, this);
  Position position = completed, available = position;
  while (position < limit) {
    // The end is read only when needed, as the threads that push keep writing its cache line.
    if (position >= available)
      available = runnableEnd();
    if (position >= available)
      break;
    Command &command = nextCommand();
    if (areAllPaused || (command.kind != Kind::Anywhere && mustStopAt(command, onWorker)))
      break;
    head += command.bytes;
    __builtin_prefetch(head + 2 * cpu::kCacheLine);
    command.runAndDestroy(&command + 1);
    complete(++position);
  }
  runningQueue = outer;
  runner = nullptr;
  if (anyWorkerSleeps() && isReady())
    wakeOneWorker();
}

Queue::Command &Queue::nextCommand() {
  auto *command = reinterpret_cast<Command *>(head);
  if (command->kind == Kind::NextChunk)
    head = *reinterpret_cast<char **>(command + 1);
  return *reinterpret_cast<Command *>(head);
}

bool Queue::mustStopAt(Command &command, bool onWorker) {
  if (command.kind == Kind::OnWorker) {
    reservedForWorker = completed + 1;
    return !onWorker;
  }
  const SyncPoint &point = reinterpret_cast<WaitAction *>(&command + 1)->point;
  const bool stops = !point.isReached();
  if (stops)
    point.queue->notifyAt(point.position);
  const std::lock_guard lock(blockerMutex);
  blocker = stops ? point : SyncPoint();
  blocked = stops;
  return stops;
}

void Queue::complete(Position position) {
  completed = position;
  if (position < firstAwaited) [[likely]]
    return;
  firstAwaited = UINT64_MAX;
  ++notifications;
  wakeSleepers(notifications);
  wakeOneWorker();
}

SyncPoint Queue::currentBlocker() {
  if (!blocked)
    return {};
  const std::lock_guard lock(blockerMutex);
  return blocker;
}

void Queue::notifyAt(Position position) {
  for (Position seen = firstAwaited;
       position < seen && !firstAwaited.compare_exchange_weak(seen, position);) {
  }
}

void Queue::sleepUntil(Position position) {
  for (;;) {
    const uint32_t seen = notifications;
    notifyAt(position);
    if (hasReached(position))
      return;
    sleepWhile(notifications, seen);
  }
}

bool Queue::helpUntil(Position position, SyncPoint &dependency) {
  TeamThread &self = TeamThread::self();
  const HelpingHostThread helping;
  Backoff backoff;
  do {
    TeamThread *current = runner;
    // Each read of `completed` takes its cache line away from the runner, so it is read seldom.
    if ((!current || backoff.isEvery(16)) && hasReached(position))
      return true;
    if (current) {
      if (!HelpingSpare::anyExists() &&
          current->help(0, [&] { return runner == current && !hasReached(position); }))
        backoff = {};
    } else if (dependency = currentBlocker(); !dependency.isReached()) {
      return true;
    } else if (reservedForWorker != completed + 1 && !areAllPaused && claim(self)) {
      runClaimed(position, false);
      if (hasReached(position))
        return true;
      backoff = {};
    }
  } while (backoff.pause() < kSpinBeforeSleep);
  return false;
}

void Queue::wait(Position position) {
  if (position > released()) [[unlikely]]
    runHeldWork(std::array{SyncPoint{shared_from_this(), position}});
  while (!hasReached(position)) {
    const PreservedHostState preserved;
    SyncPoint dependency;
    if (!hasStackForDeviceWork() || !helpUntil(position, dependency))
      sleepUntil(position);
    else if (!hasReached(position)) // Otherwise the dependency belongs to a later command.
      dependency.wait();
  }
}

} // namespace cucc::runtime
