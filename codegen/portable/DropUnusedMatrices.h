#pragma once

#include <llvm/IR/Function.h>

namespace cucc::codegen {

/// Removes the matrix loads and products whose results are not used.
void dropUnusedMatrices(llvm::Function &function);

} // namespace cucc::codegen
