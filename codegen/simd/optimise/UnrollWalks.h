#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Unrolls the loops in which each thread walks along a row of its own.
void unrollWalks(llvm::Module &module);

} // namespace cucc::codegen
