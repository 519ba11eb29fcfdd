#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Makes each loop that may be waiting for another thread yield. Needs reducible control flow.
void markWaits(llvm::Module &module);

} // namespace cucc::codegen
