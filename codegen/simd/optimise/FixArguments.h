#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Specialises the kernel for the runtime's guarantees about its arguments.
void fixArguments(SimdKernel &kernel);

} // namespace cucc::codegen
