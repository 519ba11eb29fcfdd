#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Unrolls short loops around barriers, if each iteration has its own pattern of addresses.
void unrollPhases(SimdKernel &kernel);

} // namespace cucc::codegen
