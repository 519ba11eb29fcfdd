#pragma once

#include <llvm/IR/Function.h>

namespace cucc::codegen {

/// Fuses each `contract` addition with a `contract` product that feeds it, as nvcc would.
void contractMultiplyAdd(llvm::Function &function);

} // namespace cucc::codegen
