#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Reaches the indices and shared memory through the running thread's abi::Thread.
void bindContext(llvm::Module &module);

} // namespace cucc::codegen
