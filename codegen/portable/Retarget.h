#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Removes what is particular to NVPTX from Clang's IR, except for the kernels' calling convention.
void retarget(llvm::Module &module, bool relocatable);

} // namespace cucc::codegen
