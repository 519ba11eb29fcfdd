// Shares one loop among the threads that have nothing else to do.
//
// The thread that owns the loop publishes it and starts at once. It never waits for a helper to
// join, but it does wait for the helpers that have joined to leave. The loop has one partition for
// each worker slot. A thread finishes its own partition before it steals from the others, so that
// the same core touches the same data from one launch to the next.
#pragma once

#include "runtime-cpu/support/Waiting.h"

#include <algorithm>
#include <span>
#include <vector>

namespace cucc::runtime {

struct Range {
  uint64_t begin = 0, end = 0;
  uint64_t size() const { return end - begin; }
  /// Splits off the first `count` items, or all if there are fewer.
  Range take(uint64_t count) {
    const Range taken{begin, begin + std::min(count, size())};
    begin = taken.end;
    return taken;
  }
  explicit operator bool() const { return begin < end; }
};

/// The iterations that belong to one worker slot. Iterations from `next` on are unclaimed.
struct alignas(cpu::kCacheLine) Partition {
  std::atomic<uint64_t> next;
  uint64_t begin, end;
};

/// Hands one thread its chunks of a shared loop.
class Chunks {
public:
  Chunks(std::span<Partition> partitions, unsigned slot)
      : partitions(partitions), current(slot % partitions.size()) {}

  /// Claims a fraction of the remaining iterations, between `least` and `most` of them where
  /// possible. The result is empty once everything has been claimed, or once the remainder is too
  /// small to be worth stealing.
  Range next(uint64_t least, uint64_t most);
  /// Claims the first unclaimed iteration of any partition, if it is below `limit`.
  Range lowest(uint64_t limit);
  uint64_t unclaimed() const;
  /// Whether the next chunk must come from another partition than the last.
  bool isPartitionDone() const {
    return partitions[current].next.load(std::memory_order_relaxed) >= partitions[current].end;
  }

private:
  std::span<Partition> partitions;
  unsigned current, finishedPartitions = 0;
  /// A thread always finishes its own partition, and any other that it has stolen from.
  bool mustFinishCurrent = true;
};

struct SharedLoop {
  Range range;
  unsigned threads;     ///< How many threads the loop is worth.
  bool inOrder = false; ///< Chunks are handed out in ascending order, whichever thread asks.
};

/// A thread that takes part in device work: a worker, a spare, or a waiting thread of the program.
/// These objects are reused and never freed, so any thread may look at any other's loop.
class TeamThread {
public:
  using Body = void (*)(void *closure, Chunks &chunks);

  static TeamThread &self();
  /// Returns a thread whose published loop has room for `slot`, or null.
  static TeamThread *findLoopFor(unsigned slot);

  /// Calls `body(Chunks &)` on this thread and on each helper, and waits for all of those calls.
  /// Returns whether any helper joined.
  template <class Closure> bool share(const SharedLoop &loop, Closure body) {
    const Body call = [](void *closure, Chunks &chunks) {
      (*static_cast<Closure *>(closure))(chunks);
    };
    return publishAndRun(loop, call, &body);
  }

  /// Helps with the loop that this TeamThread has published, if there is one and `isWanted()`
  /// returns true. The loop cannot end between that check and the work. Returns whether the caller
  /// helped.
  template <class Predicate> bool help(unsigned helperSlot, Predicate isWanted) {
    if (!join(helperSlot))
      return false;
    const bool helps = isWanted();
    if (helps)
      work(helperSlot);
    leave();
    return helps;
  }

  /// Workers have the slots from 1 up. Every other thread has slot 0.
  unsigned slot = 0;

private:
  struct Lease;

  // The low half of `offer` counts the helpers, and has a flag for a sleeping owner. The high half
  // is the number of slots that may still join.
  static constexpr uint32_t kOwnerSleeps = 1 << 15, kSlotsShift = 16, kLowHalf = 0xffff;

  bool publishAndRun(const SharedLoop &loop, Body newBody, void *newClosure);
  bool offers(unsigned helperSlot) const { return helperSlot < offer.load() >> kSlotsShift; }
  bool join(unsigned helperSlot);
  void work(unsigned helperSlot);
  void leave();
  void awaitHelpers();

  TeamThread *next = nullptr;
  std::atomic<bool> isLeased = true;
  std::vector<Partition> storage;

  alignas(cpu::kCacheLine) std::atomic<uint32_t> offer = 0;
  std::span<Partition> partitions;
  Body body = nullptr;
  void *closure = nullptr;
  std::atomic<bool> wasHelped = false;
};

} // namespace cucc::runtime
