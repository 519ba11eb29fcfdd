#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Turns a load from one of several regular addresses into a load from each.
void splitMergedLoads(Region &region);

} // namespace cucc::codegen
