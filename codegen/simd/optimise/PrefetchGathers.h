#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Has gathers that move steadily from block to block fetch for a later one.
void prefetchGathers(llvm::Module &module);

} // namespace cucc::codegen
