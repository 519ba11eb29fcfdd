#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Rewrites each thread's loop counter as its first value plus a distance common to the block.
void splitInductions(Region &region);

} // namespace cucc::codegen
