#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Leaves the last ranks out of a region, if they are known to have nothing to do there.
void narrowToGuards(Region &region);

} // namespace cucc::codegen
