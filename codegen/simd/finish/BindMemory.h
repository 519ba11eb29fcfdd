#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Gives shared and scratch variables their addresses, once the entry is the only function left.
void bindMemory(SimdKernel &kernel);

} // namespace cucc::codegen
