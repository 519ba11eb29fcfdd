#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Turns each __cucc_catch_up into a barrier, if all threads of a block reach the calls together.
void lowerCatchUps(Region &region);

} // namespace cucc::codegen
