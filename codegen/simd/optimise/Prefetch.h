#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Prefetches the global memory that the kernel will soon access, where the hardware would not.
void prefetch(SimdKernel &kernel, Region &region);

} // namespace cucc::codegen
