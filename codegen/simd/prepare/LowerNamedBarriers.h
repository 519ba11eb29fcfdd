#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Turns named barriers into counters in scratch memory, and loops that spin on them.
llvm::Error lowerNamedBarriers(SimdKernel &kernel);

} // namespace cucc::codegen
