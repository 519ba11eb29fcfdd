#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Inlines the widened regions into the entry, and optimises the entry for the target.
void optimiseGangs(SimdKernel &kernel);

} // namespace cucc::codegen
