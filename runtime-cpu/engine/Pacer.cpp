#include "runtime-cpu/engine/Pacer.h"

#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/support/Settings.h"

namespace cucc::runtime {

Pacer::Pacer(Grid &grid, const Chunks &chunks, float cost)
    : grid(grid), chunks(chunks), simd(grid.kernel.bestCode()), blockCost(cost) {}

void Pacer::measure(size_t allocations) {
  // Time spent allocating says nothing about the kernel.
  constexpr Nanoseconds kPerAllocation = 10 * kMicrosecond;
  const Nanoseconds lap = stopwatch.lap(), inBatch = std::exchange(timeInBatch, 0) + lap;
  const uint64_t count = std::exchange(unmeasured, 0);
  if (!allocations && count) {
    blockCost = std::max(static_cast<float>(inBatch) / count, 1.0F);
    measuredTime += blockCost * count;
    measuredBlocks += count;
  }
  if (!grid.kernel.mayImproveOn(simd))
    return;
  const Nanoseconds spent = std::max<Nanoseconds>(lap - kPerAllocation * allocations, 0);
  timeInCode += spent;
  blocksInCode += count;
  const double average = static_cast<double>(timeInCode) / std::max<uint64_t>(blocksInCode, 1);
  follow(grid.kernel.account(simd, spent, average * chunks.unclaimed()));
}

Handover Pacer::review(const BlockProgress &progress) {
  const Nanoseconds spent = stopwatch.lap();
  timeInCode += spent;
  timeInBatch += spent;
  timeInThreads += spent;
  if (std::exchange(reviewedBlock, progress.block) == progress.block)
    timeInBlock += spent;
  else
    timeInBlock = progress.isFirstInBatch ? spent : 0;

  // The threads that have not started will take as long as the others, unless the first few had
  // special work. If all have started, the block is taken to be half done.
  constexpr double kTrustPerThread = 4;
  const double threads = volume(grid.launch.block), started = std::max(progress.started, 1U);
  const double whole =
      timeInBlock *
      (started < threads ? std::min(threads / started, kTrustPerThread * started) : 2.0);
  // The other OS threads have as much left of their own blocks.
  const double inBlocks =
      (whole - timeInBlock) * std::min<uint64_t>(grid.blocks, settings().threads);
  const double later = whole * (progress.laterInBatch + chunks.unclaimed());
  const SimdCode *best = grid.kernel.account(nullptr, spent, inBlocks + later);
  const Handover handover =
      best ? grid.kernel.takeOver(progress, timeInThreads, inBlocks) : Handover();
  if (progress.haveAllEnded)
    timeInThreads = 0;
  if (handover.code)
    follow(handover.code);
  return handover;
}

void Pacer::follow(const SimdCode *best) {
  if (best == simd)
    return;
  if (!simd) // The cost on fibers says nothing about that of SIMD code.
    blockCost = 0;
  simd = best;
  measuredTime = 0;
  measuredBlocks = blocksInCode = timeInCode = timeInBatch = 0;
  stopwatch.restart();
}

} // namespace cucc::runtime
