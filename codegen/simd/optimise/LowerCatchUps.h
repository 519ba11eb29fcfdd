#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Turns each __cucc_catch_up into a barrier, if all the threads of a block come to them together.
void lowerCatchUps(Region &region);

} // namespace cucc::codegen
