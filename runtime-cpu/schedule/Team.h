// Shares one loop among the threads that have nothing else to do.
//
// The thread that owns the loop posts it on its board and starts at once. It never waits for a
// helper to come, only for those that came to leave. The loop is cut into one part per seat, and a
// thread works through its own part before it takes from the others, so that from one launch to
// the next the same core touches the same data.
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
  Range take(uint64_t count) { return {begin, begin += std::min(count, size())}; }
  explicit operator bool() const { return begin < end; }
};

struct alignas(cpu::kCacheLine) Part {
  std::atomic<uint64_t> next;
  uint64_t begin, end;
};

/// One thread's access to a shared loop.
class Claims {
public:
  Claims(std::span<Part> parts, unsigned seat) : parts(parts), current(seat % parts.size()) {}

  /// Claims a fraction of what is left, within the bounds. Empty once all has been claimed, or
  /// soon will be by the threads that are at work on it.
  Range next(uint64_t least, uint64_t most);
  /// Claims the first item that is left in any part, if it is below `limit`.
  Range lowest(uint64_t limit);
  uint64_t unclaimed() const;

private:
  std::span<Part> parts;
  unsigned current, finishedParts = 0;
  bool hasStartedCurrent = true; ///< A thread finishes its own part, and any other that it starts.
};

struct Loop {
  Range range;
  unsigned seats;       ///< How many threads it is worth.
  bool inOrder = false; ///< Claims follow each other, whoever makes them.
};

/// A thread that takes part in device work. Members are reused, and never freed, so that any
/// thread may look at any member's board.
class Member {
public:
  using Body = void (*)(void *closure, Claims &claims);

  static Member &self();
  /// A member whose loop has room for `seat`, if there is one.
  static Member *findPosted(unsigned seat);

  /// Calls `body(Claims &)` on this thread and on each helper, and returns when all have returned.
  /// Returns whether a helper came.
  template <class Closure> bool share(const Loop &loop, Closure body) {
    return post(
        loop, [](void *closure, Claims &claims) { (*static_cast<Closure *>(closure))(claims); },
        &body);
  }

  /// Works on this member's loop, if it has one and `wanted()`. The loop cannot end in between.
  template <class Predicate> bool help(unsigned helperSeat, Predicate wanted) {
    if (!join(helperSeat))
      return false;
    const bool helps = wanted();
    if (helps)
      work(helperSeat);
    leave();
    return helps;
  }

  /// Workers have the seats from 1 up. Every other thread has seat 0.
  unsigned seat = 0;

private:
  struct Lease;

  // The board counts the helpers in its low bits, and the seats on offer in its high ones.
  static constexpr uint32_t kOwnerSleeps = 1 << 15, kSeatShift = 16, kLowBits = 0xffff;

  bool post(const Loop &loop, Body newBody, void *newClosure);
  bool offers(unsigned helperSeat) const { return helperSeat < board.load() >> kSeatShift; }
  bool join(unsigned helperSeat);
  void work(unsigned helperSeat);
  void leave();
  void awaitHelpers();

  Member *next = nullptr;
  std::atomic<bool> leased = true;
  std::vector<Part> storage;

  alignas(cpu::kCacheLine) std::atomic<uint32_t> board = 0;
  std::span<Part> parts;
  Body body = nullptr;
  void *closure = nullptr;
  std::atomic<bool> wasHelped = false;
};

} // namespace cucc::runtime
