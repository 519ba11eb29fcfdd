#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Replaces the call that stands for all threads of `region` by a loop that calls it once for each
/// gang, with the rank of the first lane.
void loopOverGangs(Region &region);

} // namespace cucc::codegen
