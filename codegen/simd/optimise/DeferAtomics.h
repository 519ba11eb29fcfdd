#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Combines the atomic updates that a batch of blocks makes to one place, where nothing can tell.
void deferAtomics(llvm::Module &module);

} // namespace cucc::codegen
