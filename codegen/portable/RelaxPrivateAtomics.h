#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Replaces atomic operations on memory that only one block sees with plain loads and stores.
void relaxPrivateAtomics(llvm::Function &function);

} // namespace cucc::codegen
