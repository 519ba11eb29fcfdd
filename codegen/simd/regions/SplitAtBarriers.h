#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Replaces each region that has barriers or spins by regions without, and code that runs them.
void splitAtBarriers(SimdKernel &kernel);

} // namespace cucc::codegen
