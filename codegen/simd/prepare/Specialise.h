#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Reduces a portable module to an entry and one region: the kernel, inlined, for one block shape.
llvm::Error specialise(SimdKernel &kernel);

} // namespace cucc::codegen
