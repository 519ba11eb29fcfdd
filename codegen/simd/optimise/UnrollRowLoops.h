#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Unrolls the loops in which each thread reads along a row of its own.
void unrollRowLoops(SimdKernel &kernel);

} // namespace cucc::codegen
