#include "runtime-cpu/engine/Warps.h"

#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/Collectives.h"
#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/support/Assert.h"

#include <algorithm>
#include <bit>

namespace cucc::runtime {

static uint32_t lowBits(size_t count) { return count >= 32 ? ~0U : (1U << count) - 1; }

void Warps::reshape() {
  if (shape.x == block.size.x && shape.y == block.size.y && shape.z == block.size.z)
    return;
  shape = {};
  threads.resize(volume(block.size));
  // A smaller block keeps the storage, which costs less than clearing it again.
  warps.resize(std::max(warps.size(), ceilDiv(threads.size(), abi::kWarpSize)));
  shape = block.size;
  abi::Thread next{{}, 0, &block};
  for (abi::Thread &thread : threads) {
    thread = next;
    advance(next.index, shape);
    ++next.rank;
  }
}

void Warps::startBlock() {
  const size_t count = ceilDiv(threads.size(), abi::kWarpSize);
  for (uint32_t index = 0; index < count; ++index) {
    Warp &each = warps[index];
    each.live = each.unstarted = each.runnable = lowBits(threads.size() - index * abi::kWarpSize);
    each.inCollective = each.converging = each.atBarrier = each.spinning = each.voting = 0;
    each.threads = &threads[index * abi::kWarpSize];
    each.index = index;
  }
  liveWarps = runnableWarps = lowBits(count);
  openBarriers = 0;
  someSpinnerWaits = false;
  if (block.observer)
    block.observer->onBlockStart();
  rng = block.grid->rng;
  if (rng)
    rng = rng->branch(block.linearIndex());
  selectNext();
}

BlockProgress Warps::progress() const {
  uint32_t ended = threads.size(), started = threads.size();
  forEachBit(liveWarps, [&](unsigned index) {
    ended -= std::popcount(warps[index].live);
    started -= std::popcount(warps[index].unstarted);
  });
  // Only the running warp can have lanes at a convergence point.
  return {started, ended == started && !openBarriers, !ended && !warp->converging};
}

[[gnu::noinline]] void Warps::pauseAtWait() {
  if (const BlockProgress reached = progress();
      reached.started < threads.size() || !reached.haveAllEnded)
    block.pause(Block::Place::AtWait, reached);
}

Warps::Arrival Warps::namedArrival(Set group, bool waits) {
  Arrival arrival{};
  forEachBit(group, [&](unsigned i) {
    arrival = {uint32_t(warp->suspensions.values[i]), warp->suspensions.masks[i], waits};
    if (arrival.barrier >= kNamedBarriers)
      failAt(warp->threads[i].rank, cudaErrorIllegalInstruction, "no barrier has that number");
  });
  return arrival;
}

void Warps::noteSpin(Set group, abi::Suspension kind) {
  if (kind == abi::Suspension::Spin)
    block.noteSpin();
  someSpinnerWaits = true;
  warp->spinning |= group;
}

bool Warps::findRunnable() {
  if (block.isPauseDue(Block::Place::AtWait)) [[unlikely]]
    pauseAtWait();
  settleWarp();
  while (!warp->runnable) {
    if (!liveWarps)
      return false;
    if (!runnableWarps)
      releaseSpinners();
    selectNext();
  }
  return true;
}

void Warps::selectNext() {
  const unsigned warpIndex = rng ? rng->laterBit(runnableWarps) : std::countr_zero(runnableWarps);
  runnableWarps &= ~(Set(1) << warpIndex);
  warp = &warps[warpIndex];
}

void Warps::settleWarp() {
  if (warp->inCollective)
    completeCollectives();
  if (warp->runnable)
    return;
  if (warp->converging) {
    releaseEarliestPoint();
  } else if (!warp->live) {
    liveWarps &= ~(Set(1) << warp->index);
    forEachBit(openBarriers, [&](unsigned id) { releaseIfComplete(id); });
  } else if (warp->atBarrier == warp->live) {
    arriveAtBarrier();
  }
}

void Warps::completeCollectives() {
  abi::Suspensions &lanes = warp->suspensions;
  for (Set unmatched = warp->inCollective; unmatched;) {
    const unsigned first = std::countr_zero(unmatched);
    const abi::Suspension kind = lanes.kinds[first];
    const Set group = partnersOf(first, lanes, unmatched, warp->live);
    unmatched &= ~group;
    if (lanes.masks[first] & warp->live & ~group)
      continue;
    if (block.observer)
      block.observer->onCollective(warp->index, group, lanes.masks[first],
                                   kind == abi::Suspension::Shuffle);
    if (kind == abi::Suspension::RunMatrixSteps)
      completeMatrixSteps(group);
    else
      computeResults(lanes, kind, group);
    warp->inCollective &= ~group;
    warp->runnable |= group;
  }
}

void Warps::completeMatrixSteps(Set group) {
  if (!matrixSlots)
    matrixSlots = std::make_unique_for_overwrite<LaneSlots>();
  std::array<uint32_t *, abi::kWarpSize> arrays{};
  forEachBit(group, [&](unsigned i) {
    arrays[i] = std::bit_cast<uint32_t *>(warp->suspensions.values[i]);
  });
  matrixSlots->run(warp->matrixSteps, arrays, block.shared);
}

void Warps::releaseEarliestPoint() {
  uint64_t *points = warp->suspensions.values, differences = 0;
  Set group = warp->converging;
  uint64_t earliest = points[std::countr_zero(group)];
  forEachLane(group, [&](unsigned i) { differences |= points[i] ^ earliest; });
  if (differences) {
    forEachLane(group, [&](unsigned i) { earliest = std::min(earliest, points[i]); });
    forEachLane(warp->converging, [&](unsigned i) { group ^= Set(points[i] != earliest) << i; });
  }
  forEachLane(group & lanesAt(abi::Suspension::Converge, warp->suspensions),
              [&](unsigned i) { points[i] = group; });
  warp->converging &= ~group;
  warp->runnable = group;
}

void Warps::arriveAtBarrier() {
  const Arrival arrival = warp->arrival;
  CUCC_ASSERT(!(warp->runnable | warp->inCollective | warp->converging | warp->spinning),
              "a warp arrives at a barrier with all its lanes");
  Barrier &barrier = barriers[arrival.barrier];
  if (!(openBarriers >> arrival.barrier & 1))
    barrier = {};
  openBarriers |= uint64_t(1) << arrival.barrier;
  ++barrier.arrivals;
  barrier.threads = arrival.threads;
  forEachBit(warp->voting,
             [&](unsigned i) { barrier.votes += warp->suspensions.values[i] >> 32 != 0; });
  warp->atBarrier = 0;
  if (block.observer)
    block.observer->onBarrierArrival(arrival.barrier, warp->index, !arrival.threads);
  if (arrival.waits)
    barrier.waiting |= Set(1) << warp->index;
  else
    warp->runnable = warp->live;
  releaseIfComplete(arrival.barrier);
}

void Warps::releaseIfComplete(uint32_t id) {
  Barrier &barrier = barriers[id];
  if (barrier.arrivals <
      (barrier.threads ? ceilDiv(barrier.threads, abi::kWarpSize) : std::popcount(liveWarps)))
    return;
  if (block.observer)
    block.observer->onBarrierRelease(id, barrier.waiting, !barrier.threads);
  if (id == kGridBarrier)
    block.syncGrid();
  forEachBit(barrier.waiting, [&](unsigned index) {
    Warp &released = warps[index];
    released.runnable = released.live;
    forEachBit(std::exchange(released.voting, 0),
               [&](unsigned i) { released.suspensions.values[i] = barrier.votes; });
  });
  runnableWarps |= barrier.waiting;
  openBarriers &= ~(uint64_t(1) << id);
  // Restart from the lowest warp, so that warps print and use atomics in order.
  if (runnableWarps) {
    runnableWarps |= Set(warp->runnable != 0) << warp->index;
    selectNext();
  }
}

void Warps::releaseSpinners() {
  forEachBit(liveWarps, [&](unsigned index) {
    warps[index].runnable = std::exchange(warps[index].spinning, 0);
    runnableWarps |= Set(warps[index].runnable != 0) << index;
  });
  if (!runnableWarps)
    reportDeadlock();
  if (!std::exchange(someSpinnerWaits, false))
    return;
  block.park();
  if (const char *deadlock = block.grid->deadlock.load(std::memory_order_relaxed)) [[unlikely]]
    forEachBit(runnableWarps, [&](unsigned index) {
      const Warp &each = warps[index];
      if (const Set waiting = lanesAt(abi::Suspension::Wait, each.suspensions) & each.runnable)
        failAt(each.threads[std::countr_zero(waiting)].rank, cudaErrorLaunchFailure, deadlock);
    });
}

} // namespace cucc::runtime
