#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Turns each __cucc_catch_up into a barrier, if all the threads of a block come to them together.
void lowerCatchUps(llvm::Module &module);

} // namespace cucc::codegen
