#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Splits each loop that has more sums than the CPU has registers into loops with fewer.
void distributeLoops(SimdKernel &kernel, Region &region);

} // namespace cucc::codegen
