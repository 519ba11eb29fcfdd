#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Makes `region` skip the ranks that only pad a row of the block or fill up the last gang.
void skipMissingThreads(Region &region);

} // namespace cucc::codegen
