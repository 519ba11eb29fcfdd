#pragma once

#include <llvm/IR/Function.h>

namespace cucc::codegen {

/// Makes `float` arithmetic treat denormal operands and results as zeros of the same sign.
void flushDenormals(llvm::Function &function);

} // namespace cucc::codegen
