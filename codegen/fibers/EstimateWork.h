#pragma once

#include "codegen/ir/CallGraphEffects.h"

namespace cucc::codegen {

/// Adds an abi::WorkEstimate for `kernel`, which has these `effects`. Returns null if the kernel
/// needs none.
llvm::Function *addWorkEstimate(llvm::Function &kernel, Effects effects);

} // namespace cucc::codegen
