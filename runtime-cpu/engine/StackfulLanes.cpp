#include "runtime-cpu/engine/StackfulLanes.h"

#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/Grid.h"

#include <bit>

namespace cucc::runtime {

[[gnu::always_inline]] inline int StackfulLanes::pick() {
  if (!warp->runnable && !findRunnable()) [[unlikely]]
    return -1;
  const Set runnable = warp->runnable;
  warp->runnable = runnable & (runnable - 1);
  return std::countr_zero(runnable);
}

inline Fiber &StackfulLanes::start(int lane) {
  warp->unstarted &= ~(Set(1) << lane);
  return fibers[warp->threads[lane].rank];
}

abi::Thread *StackfulLanes::prepare(Fiber &first) {
  reshape();
  fibers.resize(std::max(fibers.size(), volume(block.size)));
  const Stack stack = stacks.take();
  if (!stack.bottom)
    throw std::bad_alloc();
  startBlock();
  const int lane = pick();
  start(lane).stack = stack;
  first.prepare<runThreads>(stack);
  return warp->threads + lane;
}

void StackfulLanes::runThreads() {
  Block &block = *Block::running();
  for (;;) {
    block.entry(block.parameters);
    block.stackful->endThread();
  }
}

void StackfulLanes::runThreadsAfterExit() {
  Block::running()->stackful->endThread();
  runThreads();
}

void StackfulLanes::exit() {
  Fiber &fiber = fibers[__cucc_thread->rank];
  fiber.prepare<runThreadsAfterExit>(fiber.stack);
  fiber.takeOver();
}

/// Ends the running thread. It returns only if the next thread is to start on this stack.
void StackfulLanes::endThread() {
  const Stack stack = currentStack();
  suspend(abi::Suspension::Exit, Set(1) << __cucc_thread->rank % abi::kWarpSize);
  int lane = pick();
  if (lane < 0) {
    if (block.observer)
      block.observer->onBlockEnd();
    if (!block.nextBlock()) {
      stacks.give(stack);
      block.finish(Block::Outcome::Finished);
    }
    startBlock();
    lane = pick();
  }
  __cucc_thread = warp->threads + lane;
  if (!(warp->unstarted >> lane & 1)) {
    stacks.give(stack);
    fibers[__cucc_thread->rank].takeOver();
  }
  if (block.isPauseDue(Block::Place::BetweenThreads)) [[unlikely]]
    block.pause(Block::Place::BetweenThreads, progress());
  start(lane).stack = stack;
}

void StackfulLanes::startOnNewStack(int lane) {
  if (block.isPauseDue(Block::Place::AtWait)) [[unlikely]]
    pauseAtWait();
  const Stack stack = stacks.take();
  if (!stack.bottom)
    block.fail(cudaErrorLaunchOutOfResources, "no memory for another thread's stack");
  start(lane).prepare<runThreads>(stack);
}

[[gnu::always_inline]] inline uint32_t StackfulLanes::call(abi::Suspension kind, uint32_t mask,
                                                           uint64_t value) {
  const uint32_t rank = __cucc_thread->rank, own = rank % abi::kWarpSize;
  abi::Suspensions &lanes = warp->suspensions;
  lanes.kinds[own] = kind;
  lanes.masks[own] = mask;
  lanes.values[own] = value;
  suspend(kind, Set(1) << own);
  const int lane = pick();
  if (abi::Thread &next = warp->threads[lane]; next.rank != rank) {
    if (warp->unstarted >> lane & 1)
      startOnNewStack(lane);
    __cucc_thread = &next;
    fibers[rank].switchTo(fibers[next.rank]);
  }
  return lanes.values[own];
}

Trace StackfulLanes::traceOf(uint32_t rank) {
  return rank == __cucc_thread->rank ? Trace::here() : fibers[rank].trace();
}

} // namespace cucc::runtime

// The synchronising primitives are defined in this file, so that the scheduler's fast path is
// inlined into each.

using namespace cucc;
using namespace cucc::runtime;
using enum cucc::abi::Suspension;

static StackfulLanes &lanes() {
  Block &block = *static_cast<Block *>(__cucc_thread->block);
  if (!block.stackful) [[unlikely]]
    block.fail(cudaErrorLaunchFailure, "a kernel that was compiled not to synchronise does so");
  return *block.stackful;
}

static uint64_t halves(uint32_t lower, uint32_t upper) { return uint64_t(upper) << 32 | lower; }

void __cucc_sync_block() { lanes().call(SyncBlock); }

uint32_t __cucc_sync_block_count(uint32_t predicate) {
  return lanes().call(SyncBlockCount, 0, halves(0, predicate));
}

uint32_t __cucc_barrier_sync(uint32_t id, uint32_t threads, uint32_t predicate) {
  return lanes().call(BarrierSync, threads, halves(id, predicate));
}

void __cucc_barrier_arrive(uint32_t id, uint32_t threads) {
  lanes().call(BarrierArrive, threads, id);
}

void __cucc_sync_grid() {
  if (Block &block = *Block::running(); block.stackful)
    block.stackful->call(SyncGrid);
  else
    block.syncGrid();
}

void __cucc_sync_warp(uint32_t mask) { lanes().call(SyncWarp, mask); }

uint32_t __cucc_shuffle(uint32_t mask, uint32_t value, uint32_t lane) {
  return lanes().call(Shuffle, mask, halves(value, lane));
}

uint32_t __cucc_ballot(uint32_t mask, uint32_t predicate) {
  return lanes().call(Ballot, mask, predicate);
}

uint32_t __cucc_match(uint32_t mask, uint64_t value) { return lanes().call(Match, mask, value); }

uint32_t __cucc_reduce(uint32_t mask, uint32_t value, WarpReduction operation) {
  return lanes().call(static_cast<cucc::abi::Suspension>(operation), mask, value);
}

void __cucc_run_matrix_steps(uint32_t mask, const matrix::Step *steps, uint32_t *slots) {
  lanes().setMatrixSteps(steps);
  lanes().call(RunMatrixSteps, mask, reinterpret_cast<uintptr_t>(slots));
}

uint32_t __cucc_converge(uint32_t point) {
  // A function that a SIMD kernel calls runs for one lane at a time.
  StackfulLanes *all = static_cast<Block *>(__cucc_thread->block)->stackful;
  return all ? all->call(Converge, 0, point) : 1U << __cucc_thread->rank % cucc::abi::kWarpSize;
}

void __cucc_converge_for_race(uint32_t point) {
  if (StackfulLanes *all = Block::running()->stackful)
    all->call(ConvergeForRace, 0, point);
}

void __cucc_catch_up() { lanes().call(CatchUp); }

void __cucc_spin() {
  Block &block = *Block::running();
  if (block.stackful) {
    block.stackful->call(Spin);
    return;
  }
  block.noteSpin();
  block.park();
}

void __cucc_wait() {
  Block &block = *Block::running();
  if (block.stackful) {
    block.stackful->call(Wait);
    return;
  }
  block.park();
  if (const char *deadlock = block.grid->deadlock.load(std::memory_order_relaxed)) [[unlikely]]
    block.fail(cudaErrorLaunchFailure, deadlock);
}

void __cucc_end_wait() { Block::running()->progress = Block::Progress::Some; }
