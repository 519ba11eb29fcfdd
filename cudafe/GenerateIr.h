// Runs a pass as far as unoptimised LLVM IR.
#pragma once

#include "cudafe/Pass.h"

#include <llvm/IR/Module.h>

namespace cucc::cudafe {

/// Returns null if the pass has reported an error. A host module registers the unit's device code,
/// which it leaves undefined.
std::unique_ptr<llvm::Module> generateIr(Pass &pass, llvm::LLVMContext &context);

} // namespace cucc::cudafe
