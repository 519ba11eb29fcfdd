#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Gives each cycle in the control flow a single entry, so that it is a natural loop.
void makeReducible(llvm::Function &function);

} // namespace cucc::codegen
