#pragma once

#include <llvm/IR/Function.h>

namespace cucc::codegen {

/// Turns matrix operations into batches, whose slots are an array on each thread's stack.
void lowerMatricesForFibers(llvm::Function &function);

} // namespace cucc::codegen
