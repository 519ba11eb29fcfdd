#include "runtime-cpu/schedule/Team.h"

#include "runtime-cpu/schedule/Workers.h"
#include "runtime-cpu/support/Lifetime.h"
#include "runtime-cpu/support/Settings.h"

namespace cucc::runtime {

static std::atomic<TeamThread *> firstThread;

Range Chunks::next(uint64_t least, uint64_t most) {
  // Stolen data moves to this core and must move back for the next launch, so a thread steals from
  // a partition that is in progress only if this many chunks are left in it.
  constexpr uint64_t kChunksWorthStealing = 4;
  // Chunks shrink as a partition empties, so that the threads finish together.
  constexpr uint64_t kChunksPerRest = 4;
  while (finishedPartitions < partitions.size()) {
    Partition &partition = partitions[current];
    const uint64_t seen = partition.next.load(std::memory_order_relaxed);
    const uint64_t rest = partition.end - seen;
    if (seen < partition.end && (mustFinishCurrent || seen == partition.begin || least == 1 ||
                                 rest >= kChunksWorthStealing * least)) {
      mustFinishCurrent = true;
      const uint64_t size = std::min(std::max(rest / kChunksPerRest, least), most);
      const uint64_t begin = partition.next.fetch_add(size, std::memory_order_relaxed);
      if (begin < partition.end)
        return {begin, std::min(begin + size, partition.end)};
    }
    ++finishedPartitions;
    current = current + 1 == partitions.size() ? 0 : current + 1;
    mustFinishCurrent = false;
  }
  return {};
}

Range Chunks::lowest(uint64_t limit) {
  for (Partition &partition : partitions) {
    if (partition.next.load(std::memory_order_relaxed) >= std::min(partition.end, limit))
      continue;
    const uint64_t item = partition.next.fetch_add(1, std::memory_order_relaxed);
    if (item < partition.end)
      return {item, item + 1};
  }
  return {};
}

uint64_t Chunks::unclaimed() const {
  uint64_t count = 0;
  for (const auto &[next, begin, end] : partitions)
    count += end - std::min(next.load(std::memory_order_relaxed), end);
  return count;
}

/// Lends a TeamThread to an OS thread until the OS thread exits.
struct TeamThread::Lease {
  Lease() {
    for (thread = firstThread; thread; thread = thread->next)
      if (!thread->isLeased.exchange(true))
        return;
    thread = new TeamThread;
    thread->storage = std::vector<Partition>(settings().threads);
    thread->next = firstThread;
    while (!firstThread.compare_exchange_weak(thread->next, thread)) {
    }
  }
  ~Lease() { thread->isLeased = false; }

  TeamThread *thread;
};

TeamThread &TeamThread::self() { return *PerThread<Lease>::get().thread; }

TeamThread *TeamThread::findLoopFor(unsigned slot) {
  TeamThread *thread = firstThread;
  while (thread && !thread->offers(slot))
    thread = thread->next;
  return thread;
}

bool TeamThread::publishAndRun(const SharedLoop &loop, Body newBody, void *newClosure) {
  const size_t count = loop.inOrder ? 1 : loop.threads;
  const uint64_t share = loop.range.size() / count, remainder = loop.range.size() % count;
  Range rest = loop.range;
  for (size_t i = 0; i < count; ++i) {
    const Range own = rest.take(i < remainder ? share + 1 : share);
    storage[i].next.store(own.begin, std::memory_order_relaxed);
    storage[i].begin = own.begin;
    storage[i].end = own.end;
  }
  partitions = std::span(storage).first(count);
  body = newBody;
  closure = newClosure;
  wasHelped.store(false, std::memory_order_relaxed);
  offer = loop.threads << kSlotsShift;
  wakeHelpers(loop.threads);
  work(slot);
  awaitHelpers();
  return wasHelped.load(std::memory_order_relaxed);
}

bool TeamThread::join(unsigned helperSlot) {
  for (uint32_t seen = offer; helperSlot < seen >> kSlotsShift;)
    if (offer.compare_exchange_weak(seen, seen + 1))
      return true;
  return false;
}

void TeamThread::work(unsigned helperSlot) {
  __builtin_prefetch(&partitions[helperSlot % partitions.size()], 1);
  Chunks chunks(partitions, helperSlot);
  body(closure, chunks);
  // A body returns only when nothing is left for another helper, so the offer is withdrawn.
  if (offers(0))
    offer &= kLowHalf;
}

void TeamThread::leave() {
  wasHelped.store(true, std::memory_order_relaxed);
  if (--offer == kOwnerSleeps)
    wakeSleepers(offer);
}

void TeamThread::awaitHelpers() {
  for (Backoff backoff; offer != 0;)
    if (backoff.pause() > kSpinBeforeSleep) {
      offer |= kOwnerSleeps;
      for (uint32_t seen = offer; seen != kOwnerSleeps; seen = offer)
        sleepWhile(offer, seen);
      offer = 0;
    }
}

} // namespace cucc::runtime
