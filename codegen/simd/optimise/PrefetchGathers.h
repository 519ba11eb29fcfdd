#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Has gathers that move steadily from block to block fetch for a later one.
void prefetchGathers(Region &region);

} // namespace cucc::codegen
