#pragma once

#include <llvm/IR/Function.h>

namespace cucc::codegen {

/// Gives conversions, shifts and divisions a GPU's result where LLVM leaves them undefined.
void defineArithmetic(llvm::Function &function);

} // namespace cucc::codegen
