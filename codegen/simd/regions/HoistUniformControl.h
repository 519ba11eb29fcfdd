#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Adds barriers at the branches, loop headers and joins of block-uniform control flow that
/// contains a barrier.
void hoistUniformControl(Region &region);

} // namespace cucc::codegen
