#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Unrolls the loops in which each thread walks along a row of its own.
void unrollWalks(SimdKernel &kernel);

} // namespace cucc::codegen
