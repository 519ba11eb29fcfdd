#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Gives each region a variant without its bounds checks, for blocks that are wholly inside.
void versionWholeBlocks(SimdKernel &kernel, Region &region);

} // namespace cucc::codegen
