#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Gives a region with a grid-stride loop a variant for launches in which the loop is very short.
void versionShortLoops(SimdKernel &kernel, Region &region);

} // namespace cucc::codegen
