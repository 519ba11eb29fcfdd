#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Splits each region at its barriers and spins, and emits the code that runs the new regions.
void splitAtBarriers(SimdKernel &kernel);

} // namespace cucc::codegen
