#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Joins a thread's accesses to neighbouring fields into one access to a short vector.
void groupFields(SimdKernel &kernel, Region &region);

} // namespace cucc::codegen
