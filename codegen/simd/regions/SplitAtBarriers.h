#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Replaces the thread function by regions without barriers or waits, and code that runs them.
void splitAtBarriers(llvm::Module &module);

} // namespace cucc::codegen
