#pragma once

#include <llvm/IR/Function.h>

namespace cucc::codegen {

/// Computes the addresses of each gather and scatter beside it, from one base and narrow indices.
void restoreIndices(llvm::Function &function);

} // namespace cucc::codegen
