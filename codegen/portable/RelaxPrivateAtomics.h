#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Makes plain loads and stores of the atomic operations on memory that only one block sees.
void relaxPrivateAtomics(llvm::Module &module);

} // namespace cucc::codegen
