#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Makes each kernel with kStacklessAttribute run all the threads of its block.
void loopOverLanes(llvm::Module &module);

} // namespace cucc::codegen
