#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Makes the lanes of a warp reconverge wherever a program could observe that they do not run in
/// lock-step.
void insertConvergence(llvm::Module &module);

} // namespace cucc::codegen
