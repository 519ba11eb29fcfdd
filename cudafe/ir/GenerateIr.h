// Runs a compilation as far as unoptimised LLVM IR.
#pragma once

#include "cudafe/frontend/Compilation.h"

#include <llvm/IR/Module.h>

namespace cucc::cudafe {

/// Returns the module, or null if the compilation has reported an error. The host's module
/// registers the unit's device code, but only declares it, since the two sides are linked later.
std::unique_ptr<llvm::Module> generateIr(Compilation &compilation, llvm::LLVMContext &context);

} // namespace cucc::cudafe
