#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Lets every warp read a shared value that a barrier has just published, before the first warp
/// overwrites it.
void protectBroadcasts(llvm::Module &module);

} // namespace cucc::codegen
