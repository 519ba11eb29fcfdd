#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Adds barriers where the whole block branches or loops around a barrier, or joins again.
void hoistUniformControl(Region &region);

} // namespace cucc::codegen
