#include "runtime-cpu/engine/Lanes.h"

#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/support/Assert.h"

#include <algorithm>
#include <bit>

namespace cucc::runtime {
static uint32_t lowBits(size_t count) { return count >= 32 ? ~0U : (1U << count) - 1; }

abi::Thread *Lanes::prepare(Fiber &first) {
  const abi::Dim3 size = block.size;
  if (shape.x != size.x || shape.y != size.y || shape.z != size.z) {
    lanes.resize(size.x * size.y * size.z);
    shape = size;
    abi::Thread thread{{}, 0, &block};
    for (Lane &lane : lanes) {
      static_cast<abi::Thread &>(lane) = thread;
      advance(thread.index, size);
      ++thread.rank;
    }
  }
  const Stack stack = stacks.take();
  if (!stack.bottom)
    throw std::bad_alloc();
  startBlock();
  Lane *lane = pick();
  lane->fiber.stack = stack;
  first.prepare<runThreads>(stack);
  return lane;
}

void Lanes::startBlock() {
  liveWarps = runnableWarps = lowBits(ceilDiv(lanes.size(), abi::kWarpSize));
  forEachBit(liveWarps, [&](unsigned index) {
    warps[index] = {};
    warps[index].live = warps[index].runnable = lowBits(lanes.size() - index * abi::kWarpSize);
  });
  for (Lane &lane : lanes)
    lane.fiber.stack = {};
  openBarriers = 0;
  someSpinnerWaits = false;
  if (block.observer)
    block.observer->onBlockStart();
  rng = block.grid->rng;
  if (rng)
    rng = rng->branch(block.linearIndex());
  selectNext();
}

[[gnu::always_inline]] inline Lanes::Lane *Lanes::pick() {
  if (!warp->runnable && !findRunnable()) [[unlikely]]
    return nullptr;
  const Set runnable = warp->runnable;
  warp->runnable = runnable & (runnable - 1);
  return warpLanes + std::countr_zero(runnable);
}

void Lanes::runThreads() {
  Block &block = *Block::running();
  for (;;) {
    block.entry(block.parameters);
    block.laneStorage.endThread();
  }
}

void Lanes::runThreadsAfterExit() {
  Block::running()->laneStorage.endThread();
  runThreads();
}

void Lanes::exit() {
  Fiber &fiber = current().fiber;
  fiber.prepare<runThreadsAfterExit>(fiber.stack);
  fiber.takeOver();
}

/// Ends the running thread. It returns only if the next thread is to start on this stack.
void Lanes::endThread() {
  const Stack stack = current().fiber.stack;
  warp->live &= ~bitOf(current());
  Lane *next = pick();
  if (!next) {
    if (block.observer)
      block.observer->onBlockEnd();
    if (!block.nextBlock()) {
      stacks.give(stack);
      block.finish(Block::Outcome::Finished);
    }
    startBlock();
    next = pick();
  }
  __cucc_thread = next;
  if (next->fiber.stack.bottom) {
    stacks.give(stack);
    next->fiber.takeOver();
  }
  next->fiber.stack = stack;
  if (block.isPauseDue(Block::Place::BetweenThreads)) [[unlikely]]
    block.pause(Block::Place::BetweenThreads, progress(next->rank));
}

BlockProgress Lanes::progress(uint32_t started) const {
  uint32_t ended = lanes.size();
  forEachBit(liveWarps, [&](unsigned index) { ended -= std::popcount(warps[index].live); });
  // Only the running warp can have lanes at a convergence point.
  return {started, ended == started && !openBarriers, !ended && !warp->converging};
}

[[gnu::noinline]] void Lanes::pauseAtWait() {
  const auto hasStarted = [](const Lane &lane) { return lane.fiber.stack.bottom != nullptr; };
  const BlockProgress reached = progress(std::ranges::count_if(lanes, hasStarted));
  if (reached.started < lanes.size() || !reached.haveAllEnded)
    block.pause(Block::Place::AtWait, reached);
}

[[gnu::always_inline]] inline void Lanes::suspend(Lane &self) {
  Lane &next = *pick();
  if (&next == &self)
    return;
  if (!next.fiber.stack.bottom)
    prepareOnNewStack(next);
  __cucc_thread = &next;
  self.fiber.switchTo(next.fiber);
}

void Lanes::prepareOnNewStack(Lane &lane) {
  if (block.isPauseDue(Block::Place::AtWait)) [[unlikely]]
    pauseAtWait();
  const Stack stack = stacks.take();
  if (!stack.bottom)
    block.fail(cudaErrorLaunchOutOfResources, "no memory for another thread's stack");
  lane.fiber.prepare<runThreads>(stack);
}

[[gnu::always_inline]] inline uint32_t Lanes::barrier(Arrival arrival, bool predicate) {
  Lane &self = current();
  warp->arrival = arrival;
  warp->atBarrier |= bitOf(self);
  if (predicate)
    warp->predicates |= bitOf(self);
  suspend(self);
  return warp->votes;
}

[[gnu::always_inline]] inline uint32_t Lanes::collective(Collective kind, uint32_t mask,
                                                         uint64_t value) {
  Lane &self = current();
  warp->inCollective |= bitOf(self);
  self.kind = kind;
  self.mask = mask;
  self.value = value;
  suspend(self);
  return self.value;
}

[[gnu::always_inline]] inline void Lanes::runMatrixSteps(uint32_t mask, const matrix::Step *steps,
                                                         uint32_t *slots) {
  warp->steps = steps;
  collective(Collective::MatrixSteps, mask, reinterpret_cast<uintptr_t>(slots));
}

[[gnu::always_inline]] inline uint32_t Lanes::converge(uint32_t point) {
  Lane &self = current();
  warp->converging |= bitOf(self);
  self.value = point;
  suspend(self);
  return self.value;
}

[[gnu::always_inline]] inline void Lanes::yield(bool waits) {
  Lane &self = current();
  someSpinnerWaits |= waits;
  warp->spinning |= bitOf(self);
  suspend(self);
}

bool Lanes::findRunnable() {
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

void Lanes::selectNext() {
  const unsigned warpIndex = rng ? rng->laterBit(runnableWarps) : std::countr_zero(runnableWarps);
  runnableWarps &= ~(Set(1) << warpIndex);
  warp = &warps[warpIndex];
  warpLanes = &lanes[warpIndex * abi::kWarpSize];
}

void Lanes::settleWarp() {
  if (warp->inCollective)
    completeCollectives();
  if (warp->runnable)
    return;
  if (warp->converging) {
    releaseEarliestPoint();
  } else if (!warp->live) {
    liveWarps &= ~(Set(1) << (warp - warps.data()));
    forEachBit(openBarriers, [&](unsigned id) { releaseIfComplete(id); });
  } else if (warp->atBarrier == warp->live) {
    arriveAtBarrier();
  }
}

void Lanes::completeCollectives() {
  for (Set unmatched = warp->inCollective; unmatched;) {
    const Lane &first = warpLanes[std::countr_zero(unmatched)];
    const Set group = partnersOf(first, warpLanes, unmatched, warp->live);
    unmatched &= ~group;
    if (first.mask & warp->live & ~group)
      continue;
    if (block.observer)
      block.observer->onCollective(warp - warps.data(), group, first.mask,
                                   first.kind == Collective::Shuffle);
    if (first.kind == Collective::MatrixSteps)
      completeMatrixSteps(group);
    else
      computeResults(warpLanes, first.kind, group);
    warp->inCollective &= ~group;
    warp->runnable |= group;
  }
}

void Lanes::completeMatrixSteps(Set group) {
  if (!matrixSlots)
    matrixSlots = std::make_unique_for_overwrite<LaneSlots>();
  std::array<uint32_t *, abi::kWarpSize> arrays{};
  forEachBit(group, [&](unsigned i) { arrays[i] = std::bit_cast<uint32_t *>(warpLanes[i].value); });
  matrixSlots->run(warp->steps, arrays, block.shared);
}

void Lanes::releaseEarliestPoint() {
  uint64_t earliest = UINT64_MAX;
  Set group = 0;
  forEachBit(warp->converging, [&](unsigned i) {
    if (warpLanes[i].value < earliest) {
      earliest = warpLanes[i].value;
      group = 0;
    }
    group |= Set(warpLanes[i].value == earliest) << i;
  });
  forEachBit(group, [&](unsigned i) { warpLanes[i].value = group; });
  warp->converging &= ~group;
  warp->runnable = group;
}

void Lanes::arriveAtBarrier() {
  const Arrival arrival = warp->arrival;
  CUCC_ASSERT(!(warp->runnable | warp->inCollective | warp->converging | warp->spinning),
              "a warp arrives at a barrier with all its lanes");
  Barrier &barrier = barriers[arrival.barrier];
  if (!(openBarriers >> arrival.barrier & 1))
    barrier = {};
  openBarriers |= uint64_t(1) << arrival.barrier;
  ++barrier.arrivals;
  barrier.threads = arrival.threads;
  barrier.votes += std::popcount(std::exchange(warp->predicates, 0));
  warp->atBarrier = 0;
  if (block.observer)
    block.observer->onBarrierArrival(arrival.barrier, warp - warps.data(), !arrival.threads);
  if (arrival.waits)
    barrier.waiting |= Set(1) << (warp - warps.data());
  else
    warp->runnable = warp->live;
  releaseIfComplete(arrival.barrier);
}

void Lanes::releaseIfComplete(uint32_t id) {
  Barrier &barrier = barriers[id];
  if (barrier.arrivals <
      (barrier.threads ? ceilDiv(barrier.threads, abi::kWarpSize) : std::popcount(liveWarps)))
    return;
  if (block.observer)
    block.observer->onBarrierRelease(id, barrier.waiting, !barrier.threads);
  if (id == kGridBarrier)
    block.syncGrid();
  forEachBit(barrier.waiting, [&](unsigned index) {
    warps[index].runnable = warps[index].live;
    warps[index].votes = barrier.votes;
  });
  runnableWarps |= barrier.waiting;
  openBarriers &= ~(uint64_t(1) << id);
  // Restart from the lowest warp, so that warps print and use atomics in order.
  if (runnableWarps) {
    runnableWarps |= Set(warp->runnable != 0) << (warp - warps.data());
    selectNext();
  }
}

void Lanes::releaseSpinners() {
  forEachBit(liveWarps, [&](unsigned index) {
    warps[index].runnable = std::exchange(warps[index].spinning, 0);
    runnableWarps |= Set(warps[index].runnable != 0) << index;
  });
  if (!runnableWarps)
    reportDeadlock();
  if (std::exchange(someSpinnerWaits, false))
    block.park();
}

} // namespace cucc::runtime

// The synchronising primitives are defined in this file, so that the scheduler's fast path is
// inlined into each.

using namespace cucc;
using namespace cucc::runtime;

static Lanes &runningLanes() {
  Block &block = *static_cast<Block *>(__cucc_thread->block);
  if (!block.lanes) [[unlikely]]
    block.fail(cudaErrorLaunchFailure, "a kernel that was compiled not to synchronise does so");
  return *block.lanes;
}

static Lanes::Arrival namedArrival(uint32_t id, uint32_t threads, bool waits) {
  if (id >= Lanes::kNamedBarriers)
    Block::running()->fail(cudaErrorIllegalInstruction, "no barrier has that number");
  return {id, threads, waits};
}

void __cucc_sync_block() { runningLanes().barrier({0, 0, true}, false); }

uint32_t __cucc_sync_block_count(uint32_t predicate) {
  return runningLanes().barrier({0, 0, true}, predicate);
}

uint32_t __cucc_barrier_sync(uint32_t id, uint32_t threads, uint32_t predicate) {
  return runningLanes().barrier(namedArrival(id, threads, true), predicate);
}

void __cucc_barrier_arrive(uint32_t id, uint32_t threads) {
  runningLanes().barrier(namedArrival(id, threads, false), false);
}

void __cucc_sync_grid() {
  if (Block &block = *Block::running(); block.lanes)
    block.lanes->barrier({Lanes::kGridBarrier, 0, true}, false);
  else
    block.syncGrid();
}

void __cucc_sync_warp(uint32_t mask) { runningLanes().collective(Collective::Sync, mask, 0); }

uint32_t __cucc_shuffle(uint32_t mask, uint32_t value, uint32_t lane) {
  return runningLanes().collective(Collective::Shuffle, mask, uint64_t(lane) << 32 | value);
}

uint32_t __cucc_ballot(uint32_t mask, uint32_t predicate) {
  return runningLanes().collective(Collective::Ballot, mask, predicate);
}

uint32_t __cucc_match(uint32_t mask, uint64_t value) {
  return runningLanes().collective(Collective::Match, mask, value);
}

uint32_t __cucc_reduce(uint32_t mask, uint32_t value, WarpReduction operation) {
  return runningLanes().collective(static_cast<Collective>(operation), mask, value);
}

void __cucc_run_matrix_steps(uint32_t mask, const matrix::Step *steps, uint32_t *slots) {
  runningLanes().runMatrixSteps(mask, steps, slots);
}

uint32_t __cucc_converge(uint32_t point) {
  // A function that a SIMD kernel calls runs for one lane at a time.
  Lanes *lanes = static_cast<Block *>(__cucc_thread->block)->lanes;
  return lanes ? lanes->converge(point) : 1U << __cucc_thread->rank % cucc::abi::kWarpSize;
}

void __cucc_converge_for_race(uint32_t point) {
  if (Block &block = *Block::running(); block.lanes && !block.grid->rng)
    block.lanes->converge(point);
}

void __cucc_catch_up() {
  if (!Block::running()->grid->rng)
    runningLanes().yield(false);
}

static void yield(Block &block) {
  if (block.lanes)
    block.lanes->yield(true);
  else
    block.park();
}

void __cucc_spin() {
  Block &block = *Block::running();
  block.progress = std::max(block.progress, Block::Progress::Unknown);
  yield(block);
}

void __cucc_wait() {
  Block &block = *Block::running();
  yield(block);
  if (const char *deadlock = block.grid->deadlock.load(std::memory_order_relaxed)) [[unlikely]]
    block.fail(cudaErrorLaunchFailure, deadlock);
}

void __cucc_end_wait() { Block::running()->progress = Block::Progress::Some; }
