#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Replaces each call that stands for all threads of a region by a loop over its gangs.
void loopOverGangs(SimdKernel &kernel);

} // namespace cucc::codegen
