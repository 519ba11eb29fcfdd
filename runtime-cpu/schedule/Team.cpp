#include "runtime-cpu/schedule/Team.h"

#include "runtime-cpu/schedule/Workers.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Settings.h"

#include <algorithm>

namespace cucc::runtime {

static std::atomic<Member *> firstMember;

Range Claims::next(uint64_t least, uint64_t most) {
  // Data that moves to another core must move back for the next launch.
  constexpr uint64_t kBatchesWorthTaking = 4;
  while (finishedParts < parts.size()) {
    Part &part = parts[current];
    const uint64_t seen = part.next.load(std::memory_order_relaxed);
    if (seen < part.end && (hasStartedCurrent || seen == part.begin ||
                            part.end - seen >= kBatchesWorthTaking * least || least == 1)) {
      hasStartedCurrent = true;
      const uint64_t size = std::min(std::max((part.end - seen) / 4, least), most);
      if (const uint64_t begin = part.next.fetch_add(size, std::memory_order_relaxed);
          begin < part.end)
        return {begin, std::min(begin + size, part.end)};
    }
    ++finishedParts;
    current = current + 1 == parts.size() ? 0 : current + 1;
    hasStartedCurrent = false;
  }
  return {};
}

Range Claims::lowest(uint64_t limit) {
  for (Part &part : parts)
    if (part.next.load(std::memory_order_relaxed) < std::min(part.end, limit))
      if (const uint64_t item = part.next.fetch_add(1, std::memory_order_relaxed); item < part.end)
        return {item, item + 1};
  return {};
}

uint64_t Claims::unclaimed() const {
  uint64_t count = 0;
  for (const Part &part : parts)
    count += part.end - std::min(part.next.load(std::memory_order_relaxed), part.end);
  return count;
}

struct Member::Lease {
  Lease() {
    for (member = firstMember; member; member = member->next)
      if (!member->leased.exchange(true))
        return;
    member = new Member;
    member->storage = std::vector<Part>(settings().threads);
    member->next = firstMember;
    while (!firstMember.compare_exchange_weak(member->next, member)) {
    }
  }
  ~Lease() { member->leased = false; }

  Member *member;
};

Member &Member::self() { return *PerThread<Lease>::get().member; }

Member *Member::findPosted(unsigned seat) {
  Member *member = firstMember;
  while (member && !member->offers(seat))
    member = member->next;
  return member;
}

bool Member::post(const Loop &loop, Body newBody, void *newClosure) {
  const size_t count = loop.inOrder ? 1 : loop.seats;
  const uint64_t share = loop.range.size() / count, rest = loop.range.size() % count;
  uint64_t begin = loop.range.begin;
  for (size_t i = 0; i < count; ++i) {
    storage[i].next.store(storage[i].begin = begin, std::memory_order_relaxed);
    storage[i].end = begin += share + (i < rest);
  }
  parts = std::span(storage).first(count);
  body = newBody;
  closure = newClosure;
  wasHelped.store(false, std::memory_order_relaxed);
  board = loop.seats << kSeatShift;
  wakeHelpers(loop.seats);
  work(seat);
  awaitHelpers();
  return wasHelped.load(std::memory_order_relaxed);
}

bool Member::join(unsigned helperSeat) {
  for (uint32_t seen = board; helperSeat < seen >> kSeatShift;)
    if (board.compare_exchange_weak(seen, seen + 1))
      return true;
  return false;
}

void Member::work(unsigned helperSeat) {
  __builtin_prefetch(&parts[helperSeat % parts.size()], 1);
  Claims claims(parts, helperSeat);
  body(closure, claims);
  // A body returns only when nothing is left for a newcomer.
  if (offers(0))
    board &= kLowBits;
}

void Member::leave() {
  wasHelped.store(true, std::memory_order_relaxed);
  if (--board == kOwnerSleeps)
    wakeSleepers(board);
}

void Member::awaitHelpers() {
  for (Backoff backoff; board != 0;)
    if (backoff.pause() > kSpinBeforeSleep) {
      for (uint32_t seen = board |= kOwnerSleeps; seen != kOwnerSleeps; seen = board)
        sleepWhile(board, seen);
      board = 0;
    }
}

} // namespace cucc::runtime
