#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Removes the branches and hints that version-whole-blocks has settled.
void foldChecks(SimdKernel &kernel);

} // namespace cucc::codegen
