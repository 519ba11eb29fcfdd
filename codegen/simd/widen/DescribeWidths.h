#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Writes the kernel's remark, such as "2 regions of 32 lanes, 1 region of 1 lane".
void describeWidths(SimdKernel &kernel);

} // namespace cucc::codegen
