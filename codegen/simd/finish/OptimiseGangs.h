#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Inlines the gangs into the entry, and optimises that for the target.
void optimiseGangs(SimdKernel &kernel);

} // namespace cucc::codegen
