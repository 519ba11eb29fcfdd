#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Builds in what the runtime guarantees about the kernel's arguments.
void fixArguments(SimdKernel &kernel);

} // namespace cucc::codegen
