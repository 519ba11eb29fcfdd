#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Finds whether a block that has begun on fibers may be abandoned, and run again from its start.
void findRestarts(SimdKernel &kernel);

} // namespace cucc::codegen
