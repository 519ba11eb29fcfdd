#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Makes the lanes of a warp meet wherever a program could tell that they had not.
void insertConvergence(llvm::Module &module);

} // namespace cucc::codegen
