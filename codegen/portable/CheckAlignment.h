#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Makes a vector access at a misaligned address fail, as it does on a GPU.
void checkAlignment(llvm::Module &module);

} // namespace cucc::codegen
