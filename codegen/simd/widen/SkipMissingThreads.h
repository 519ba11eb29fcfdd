#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Has `region` do nothing for the ranks that only pad a row of the block, or its last gang.
void skipMissingThreads(Region &region);

} // namespace cucc::codegen
