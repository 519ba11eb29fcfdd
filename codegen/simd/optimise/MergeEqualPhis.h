#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Replaces each phi whose edges all bring the same computation with that computation.
void mergeEqualPhis(Region &region);

} // namespace cucc::codegen
