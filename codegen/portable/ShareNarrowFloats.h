#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// In a function with very much 16-bit arithmetic, leaves that arithmetic as calls for fibers.
void shareNarrowFloats(llvm::Module &module);

} // namespace cucc::codegen
