// A sequence of commands that run in order, on whichever thread gets to them first.
//
// A thread claims the queue and becomes its runner. It runs commands, and gives the queue up at the
// end or at a command that must wait. The runner is usually a worker. But a thread that waits for
// the queue claims it too, so a launch that is awaited at once never moves to another core.
// Commands are built in place in recycled chunks, so pushing a command allocates nothing.
#pragma once

#include "runtime-cpu/device/Context.h"
#include "runtime-cpu/support/Counted.h"
#include "runtime-cpu/support/Mapping.h"
#include "runtime-cpu/support/Waiting.h"

#include <memory>
#include <new>
#include <vector>

namespace cucc::runtime {

class TeamThread;
class Queue;

/// Marks a scope of work that may not end by itself, such as a kernel that polls memory. It
/// distinguishes a queue that may be waiting for the host from a queue that is only slow.
using OpenEndedWork = Counted<struct OpenEndedWorkKind>;

/// A number of commands, counted from a queue's first.
using Position = uint64_t;

/// A point in a queue. The empty sync point has always been reached.
struct SyncPoint {
  std::shared_ptr<Queue> queue;
  Position position = 0;

  bool isReached() const;
  void wait() const;
};

class Queue : public std::enable_shared_from_this<Queue> {
public:
  static constexpr size_t kMostPayloadBytes = 32 * kKiB;

  explicit Queue(Context &context, bool isBlocking = false);

  /// Pushes `action()`, which may run on a thread that waits for it.
  template <class Action> Position push(Action action) {
    return push(std::move(action), 0, [](char *) {});
  }
  /// Pushes `action(payload)`, after `write(payload)` has filled `bytes` bytes.
  template <class Action, class Writer> Position push(Action action, size_t bytes, Writer write) {
    return push(Kind::Anywhere, std::move(action), bytes, write);
  }
  /// Pushes `action()`, which must be brief. If the queue is idle, this thread runs it at once.
  template <class Action> Position pushAndRunIfIdle(Action action) {
    if (!claimIfIdle())
      return push(std::move(action));
    const Position position = push(std::move(action));
    runIfNext(position);
    return position;
  }
  /// Pushes `action()`, which runs on one of the runtime's threads and may block.
  template <class Action> Position pushForWorker(Action action) {
    auto blocking = [action = std::move(action)] {
      const OpenEndedWork openEnded;
      action();
    };
    return push(Kind::OnWorker, std::move(blocking), 0, [](char *) {});
  }
  /// Holds later commands back until `point` is reached.
  void pushWait(const SyncPoint &point);

  /// The queue whose command this thread is running, if any.
  static Queue *running();

  Position end() const { return pushed; }
  SyncPoint syncPoint() { return {shared_from_this(), end()}; }
  bool hasReached(Position position) const { return completed >= position; }
  bool isIdle() const { return hasReached(end()); }
  /// Waits until `position` is reached. Meanwhile the calling thread runs, or helps with, only the
  /// commands that `position` depends on.
  void wait(Position position);
  /// Waits for the next command to end, without helping. Returns true if it does not end within
  /// `patience`. Later calls for the same command do not wait again.
  bool isStuck(Nanoseconds patience);

  /// The position up to which commands may run. Only a shuffled schedule limits it: see HeldWork.h.
  Position released() const { return releasedUpTo; }
  void release(Position position);

  Context &context;
  const uint64_t id = nextSerial();
  /// Whether the queue synchronises implicitly with its context's legacy stream.
  const bool isBlocking;

private:
  friend class BusyQueues;
  friend class Latch;
  friend class MovingPages;

  enum class Kind : uint32_t { Anywhere, OnWorker, Wait, NextChunk };

  /// In a chunk, a command is followed by its action, and the action by its payload.
  struct Command {
    void (*runAndDestroy)(void *action);
    uint32_t bytes;
    Kind kind;
  };
  struct Chunk {
    Position lastCommand; ///< The chunk can be reused once this command has run.
    alignas(cpu::kCacheLine) char bytes[2 * kMostPayloadBytes];
  };
  struct WaitAction {
    SyncPoint point;
    void operator()() const {}
  };

  template <class Action, class Writer>
  Position push(Kind kind, Action action, size_t payloadBytes, Writer write) {
    static_assert(alignof(Action) <= sizeof(Command));
    const size_t bytes = alignUp(sizeof(Command) + sizeof(Action) + payloadBytes, cpu::kCacheLine);
    std::unique_lock lock(mutex);
    if (!listed || bytes >= static_cast<size_t>(tailEnd - tail)) [[unlikely]]
      prepareFor(bytes);
    auto *command = new (tail) Command{runAndDestroy<Action>, static_cast<uint32_t>(bytes), kind};
    auto *stored = new (command + 1) Action(std::move(action));
    write(reinterpret_cast<char *>(stored + 1));
    tail += bytes;
    if (holdsCommands) [[unlikely]]
      hold(*command);
    const Position position = ++pushed;
    lock.unlock();
    announce(position);
    return position;
  }

  template <class Action> static void runAndDestroy(void *storage) {
    Action &action = *static_cast<Action *>(storage);
    if constexpr (std::is_invocable_v<Action>)
      action();
    else
      action(reinterpret_cast<const char *>(&action + 1));
    action.~Action();
  }

  void prepareFor(size_t bytes);
  void hold(Command &command);
  Position runnableEnd() const { return std::min(end(), released()); }
  void announce(Position position);

  bool isReady();
  bool claim(TeamThread &thread) {
    TeamThread *nobody = nullptr;
    return runner.compare_exchange_strong(nobody, &thread);
  }
  bool claimIfIdle();
  /// Runs the command at `position` unless another is ahead of it, and gives the claimed queue up.
  void runIfNext(Position position);
  /// Runs the claimed queue as far as `limit`, and gives it up.
  void runClaimed(Position limit, bool onWorker);
  Command &nextCommand();
  bool mustStopAt(Command &command, bool onWorker);
  void complete(Position position);
  SyncPoint currentBlocker();
  void notifyAt(Position position);
  /// Returns true on reaching `position`, or on meeting a `dependency` that has not been reached.
  /// Returns false when it has spun long enough, and the thread should sleep.
  bool helpUntil(Position position, SyncPoint &dependency);
  void sleepUntil(Position position);

  // The fields are grouped into cache lines by the threads that write them. Pushing threads write
  // this group.
  alignas(cpu::kCacheLine) SpinLock mutex;
  bool listed = false; ///< Whether BusyQueues lists it.
  bool holdsCommands;
  char *tail = nullptr, *tailEnd = nullptr;
  std::atomic<Position> pushed = 0, releasedUpTo;
  std::vector<std::unique_ptr<Chunk>> chunks; ///< A ring of chunks.
  size_t tailChunk = 0;                       ///< The chunk that is being written.

  // The runner writes this group.
  alignas(cpu::kCacheLine) std::atomic<Position> completed = 0;
  char *head = nullptr;
  /// The first position that a sleeping thread or a blocked queue is waiting for.
  std::atomic<Position> firstAwaited = UINT64_MAX;
  std::atomic<uint32_t> notifications = 0;

  // This group changes when the runner changes.
  alignas(cpu::kCacheLine) std::atomic<TeamThread *> runner = nullptr;
  std::atomic<Position> reservedForWorker = 0;
  std::atomic<bool> blocked = false;
  SpinLock blockerMutex;
  SyncPoint blocker;

  // The positions at which a worker and the monitor last saw the queue ready. BusyQueues' lock
  // guards them.
  alignas(cpu::kCacheLine) Position seenByWorker = UINT64_MAX;
  Position seenByMonitor = UINT64_MAX;
  /// The position at which isStuck last gave up.
  std::atomic<Position> stuckAt = UINT64_MAX;

  static inline std::atomic<bool> areAllPaused = false;
};

/// A sync point that is reached when a thread calls open(), rather than by running commands.
class Latch {
public:
  explicit Latch(Context &context);

  SyncPoint syncPoint() const { return {queue, 1}; }
  void open() const { queue->complete(1); }

private:
  std::shared_ptr<Queue> queue;
};

inline bool SyncPoint::isReached() const { return !queue || queue->hasReached(position); }
inline void SyncPoint::wait() const {
  if (queue)
    queue->wait(position);
}

} // namespace cucc::runtime
