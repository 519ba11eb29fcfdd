#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Leaves the thread functions with only the instructions and control flow that gangs can run.
void canonicalise(llvm::Module &module);

} // namespace cucc::codegen
