#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Runs LLVM's scalar optimisations on one thread's code.
void simplify(SimdKernel &kernel);

} // namespace cucc::codegen
