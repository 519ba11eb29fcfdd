#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// A module with this flag is compiled without LLVM's machine scheduler.
inline constexpr llvm::StringLiteral kKeepsOrderFlag = "cucc.keeps-order";

/// Sets that flag if the kernel is loop-free arithmetic whose gangs nearly fit in the registers.
void keepInterleaving(SimdKernel &kernel);

} // namespace cucc::codegen
