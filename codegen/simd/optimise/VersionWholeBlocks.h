#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Gives each region a second form without its bounds checks, for blocks that are wholly inside.
void versionWholeBlocks(llvm::Module &module);

} // namespace cucc::codegen
