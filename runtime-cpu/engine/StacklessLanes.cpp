#include "runtime-cpu/engine/StacklessLanes.h"

#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/engine/Collectives.h"

namespace cucc::runtime {

static uint32_t lowestOf(uint32_t lanes) { return lanes & -lanes; }

void StacklessLanes::prepare(Fiber &fiber, Stack stack) {
  reshape();
  singleStarts = block.mayPause() ? abi::kWarpSize : 0;
  fiber.prepare<runBlocks>(stack);
}

void StacklessLanes::runBlocks() {
  Block &block = *Block::running();
  StacklessLanes &lanes = *block.stackless;
  do {
    lanes.running = 0;
    lanes.startBlock();
    block.entry(block.parameters);
  } while (block.nextBlock());
  block.finish(Block::Outcome::Finished);
}

inline void StacklessLanes::noteSuspensions() {
  for (Set rest = std::exchange(running, 0); rest;) {
    const abi::Suspension kind = warp->suspensions.kinds[std::countr_zero(rest)];
    const Set group = rest & lanesAt(kind, warp->suspensions);
    rest ^= group;
    suspend(kind, group);
  }
}

inline abi::Warp *StacklessLanes::next(uint32_t frameBytes) {
  if (tracedWarp) [[unlikely]]
    return std::exchange(tracedWarp, nullptr);
  noteSuspensions();
  if (!warp->runnable && !findRunnable())
    return nullptr;
  // Under a shuffled schedule, a lane goes on past a race repair before the next lane runs.
  running = rng ? lowestOf(warp->runnable) : warp->runnable;
  if (running & warp->unstarted)
    running = start(running, frameBytes);
  warp->runnable ^= running;
  warp->lanesToRun = running;
  return warp;
}

inline StacklessLanes::Set StacklessLanes::start(Set lanes, uint32_t frameBytes) {
  if (block.isPauseDue(Block::Place::BetweenThreads)) [[unlikely]] {
    block.pause(Block::Place::BetweenThreads, progress());
    singleStarts = abi::kWarpSize;
  }
  if (warp->unstarted & 1) {
    // As on a stack, a thread may read a little outside its variables.
    constexpr size_t kMargin = 4 * kKiB;
    const size_t bytes = size_t(frameBytes) * ceilDiv(threads.size(), abi::kWarpSize) + 2 * kMargin;
    if (frameBytes && block.scratch.size() < bytes) [[unlikely]]
      growFrames(bytes);
    warp->frame =
        frameBytes ? block.scratch.begin() + kMargin + size_t(frameBytes) * warp->index : nullptr;
    std::ranges::fill(warp->resumePoints, 0);
  }
  if (singleStarts) {
    --singleStarts;
    lanes = lowestOf(lanes);
  }
  warp->unstarted &= ~lanes;
  return lanes;
}

void StacklessLanes::growFrames(size_t bytes) {
  // The block fails outside the handler, because it then abandons this stack.
  try {
    block.scratch = Mapping(bytes);
    return;
  } catch (const std::bad_alloc &) { // NOLINT(bugprone-empty-catch)
  }
  block.fail(cudaErrorLaunchOutOfResources, "no memory for the variables of its threads");
}

Trace StacklessLanes::trace() {
  const uint32_t rank = __cucc_thread->rank;
  const Warp &own = warps[rank / abi::kWarpSize];
  const bool waits = !running && (own.live & ~own.unstarted) >> rank % abi::kWarpSize & 1;
  return waits ? traceOf(rank) : Trace::here();
}

Trace StacklessLanes::traceOf(uint32_t rank) {
  Trace found;
  wantedTrace = &found;
  tracedWarp = &warps[rank / abi::kWarpSize];
  tracedWarp->lanesToRun = Set(1) << rank % abi::kWarpSize;
  int32_t &point = tracedWarp->resumePoints[rank % abi::kWarpSize];
  point = -std::abs(point);
  abi::Thread *const thread = __cucc_thread;
  block.entry(block.parameters);
  __cucc_thread = thread;
  return found;
}

} // namespace cucc::runtime

using namespace cucc::runtime;

cucc::abi::Warp *__cucc_next_lanes(uint32_t frameBytes) {
  Block &block = *static_cast<Block *>(__cucc_thread->block);
  if (!block.stackless) [[unlikely]]
    block.fail(cudaErrorLaunchFailure, "the linker chose another object's definition of it");
  return block.stackless->next(frameBytes);
}

void __cucc_report_place() { Block::running()->stackless->reportPlace(); }
