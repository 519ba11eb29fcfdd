#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Gives variables the alignment that they have on a GPU, which may exceed that of their type.
void alignForCasts(llvm::Module &module);

} // namespace cucc::codegen
