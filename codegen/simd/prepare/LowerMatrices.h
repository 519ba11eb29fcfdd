#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Turns matrix operations into batches, whose slots are in scratch memory.
void lowerMatrices(Region &thread);

} // namespace cucc::codegen
