// On fibers each lane keeps its words of the slots in an array of its own. This copies them into
// whole slots for a batch, and copies its results back.
#pragma once

#include "runtime-cpu/matrix/RunSteps.h"

#include <span>

namespace cucc::runtime {

class LaneSlots {
public:
  /// `arrays` has the array of each lane, or null for a lane that takes no part.
  void run(const matrix::Step *steps, std::span<uint32_t *const, abi::kWarpSize> arrays,
           const char *sharedArena);

private:
  WarpWords slots[2][matrix::kSlots / 2];
};

} // namespace cucc::runtime
