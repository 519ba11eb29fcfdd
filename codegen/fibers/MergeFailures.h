#pragma once

#include <llvm/IR/Function.h>

namespace cucc::codegen {

/// Makes the alignment tests of each source line fail into one block, which does not return.
void mergeFailures(llvm::Function &function);

} // namespace cucc::codegen
