// Times one OS thread's part of a launch, reports the times to the LaunchedKernel, and follows its
// choice of code.
#pragma once

#include "runtime-cpu/engine/LaunchedKernel.h"
#include "runtime-cpu/schedule/Team.h"
#include "runtime-cpu/support/Stopwatch.h"

namespace cucc::runtime {

class Grid;

class Pacer {
public:
  Pacer(Grid &grid, const Chunks &chunks, float cost);

  /// The code for the next blocks, or null for fibers.
  const SimdCode *code() const { return simd; }
  /// The nanoseconds that a block takes in that code, or 0 while that is unknown.
  float cost() const { return blockCost; }
  /// The same, over all the blocks that have run in that code, and not only the last ones.
  float meanCost() const { return measuredBlocks ? measuredTime / measuredBlocks : blockCost; }

  void addBlocks(uint64_t count) { unmeasured += count; }
  bool hasUnmeasuredBlocks() const { return unmeasured; }
  /// Updates the cost from the blocks added since the last call, and switches to better code if
  /// there is any. `allocations` counts the stacks and arenas that were allocated for them.
  void measure(size_t allocations);
  /// Accounts for a block that is still running on fibers. Returns the SIMD code that is to take it
  /// over, if any.
  Handover review(const BlockProgress &progress);

private:
  void follow(const SimdCode *best);

  Grid &grid;
  const Chunks &chunks;
  const SimdCode *simd;
  float blockCost, measuredTime = 0;
  Stopwatch stopwatch;
  uint64_t unmeasured = 0, measuredBlocks = 0, blocksInCode = 0;
  /// The time since the last change of code, and the parts of it that review() has seen in the
  /// running batch and in the block that it last saw.
  Nanoseconds timeInCode = 0, timeInBatch = 0, timeInBlock = 0;
  /// The time since review() last found a block whose started threads had all ended.
  Nanoseconds timeInThreads = 0;
  uint64_t reviewedBlock = UINT64_MAX;
};

} // namespace cucc::runtime
