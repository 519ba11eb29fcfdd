#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Replaces each region by an ordinary function that runs one gang, given its first rank.
void widen(SimdKernel &kernel);

} // namespace cucc::codegen
