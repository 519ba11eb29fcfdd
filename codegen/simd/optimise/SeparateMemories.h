#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Tells the optimiser that a kernel's arguments never point to its block's own memory.
void separateMemories(llvm::Function &function);

} // namespace cucc::codegen
