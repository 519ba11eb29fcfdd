#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// For a CPU with mask registers, widens masked accesses of 8 bytes to a whole register.
void padByteMasks(SimdKernel &kernel);

} // namespace cucc::codegen
