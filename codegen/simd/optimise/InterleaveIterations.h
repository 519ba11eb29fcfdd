#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Puts a barrier in each loop whose iterations stride through memory a whole block at a time.
void interleaveIterations(SimdKernel &kernel, Region &region);

} // namespace cucc::codegen
