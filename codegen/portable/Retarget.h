#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Removes all that is particular to NVPTX from Clang's IR, and keeps its names from the host's.
void retarget(llvm::Module &module, bool relocatable);

} // namespace cucc::codegen
