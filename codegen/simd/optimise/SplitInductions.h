#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Rewrites each thread's loop counter as its first value plus a distance common to the block.
void splitInductions(llvm::Module &module);

} // namespace cucc::codegen
