// Runs the blocks of a kernel that loops over its own lanes (cucc/abi/stackless.h).
#pragma once

#include "runtime-cpu/engine/Fiber.h"
#include "runtime-cpu/engine/Warps.h"

namespace cucc::runtime {

class StacklessLanes final : public Warps {
public:
  explicit StacklessLanes(Block &block) : Warps(block) {}

  /// Makes `fiber` run the Block's batch on `stack`.
  void prepare(Fiber &fiber, Stack stack);

  // The kernel calls the remaining functions.

  abi::Warp *next(uint32_t frameBytes);
  /// Returns the calls of the running thread, or of the last one to run if the scheduler is
  /// running.
  Trace trace();
  void reportPlace() { *wantedTrace = Trace::here(); }

private:
  Trace traceOf(uint32_t rank) override;

  static void runBlocks();
  void noteSuspensions();
  void growFrames(size_t bytes);
  /// Returns which of `lanes`, none of which has started, may start now.
  Set start(Set lanes, uint32_t frameBytes);

  Set running = 0; ///< The lanes that the kernel was last given.
  /// How many more threads start one at a time, so that the block can pause between long ones.
  uint32_t singleStarts = 0;
  Trace *wantedTrace = nullptr;
  Warp *tracedWarp = nullptr;
};

} // namespace cucc::runtime
