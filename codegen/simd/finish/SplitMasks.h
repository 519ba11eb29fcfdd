#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// For a CPU without mask registers, keeps each mask as one piece for each vector register.
void splitMasks(SimdKernel &kernel);

} // namespace cucc::codegen
