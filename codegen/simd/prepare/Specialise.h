#pragma once

#include "codegen/simd/analysis/PassOptions.h"

namespace cucc::codegen {

/// Reduces a portable module to one kernel, inlined into the thread function for one block shape.
llvm::Error specialise(llvm::Module &module, const PassOptions &options);

} // namespace cucc::codegen
