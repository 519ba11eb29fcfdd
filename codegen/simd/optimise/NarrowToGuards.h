#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Leaves out of each region the last ranks, if they are known to have nothing to do there.
void narrowToGuards(llvm::Module &module);

} // namespace cucc::codegen
