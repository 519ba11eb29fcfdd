#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Leaves the regions with only the instructions and control flow that gangs can run.
void canonicalise(SimdKernel &kernel);

} // namespace cucc::codegen
