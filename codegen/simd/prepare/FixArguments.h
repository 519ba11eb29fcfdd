#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Builds in the known facts about the kernel's arguments, and notes which others would help.
void fixArguments(SimdKernel &kernel);

} // namespace cucc::codegen
