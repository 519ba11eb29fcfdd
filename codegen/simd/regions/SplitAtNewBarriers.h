#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Splits regions once more, if an optimisation has put barriers into them.
void splitAtNewBarriers(SimdKernel &kernel);

} // namespace cucc::codegen
