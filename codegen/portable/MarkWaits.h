#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Calls __cucc_spin on the back edge of each loop that may be waiting for another thread.
void markWaits(llvm::Module &module);

} // namespace cucc::codegen
