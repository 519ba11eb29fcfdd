#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Marks the calls that print, where the lanes of a warp must make them in lock-step.
void markPrints(llvm::Module &module);

} // namespace cucc::codegen
