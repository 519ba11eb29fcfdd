#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Reaches the indices and shared memory through the running thread's abi::Thread.
void bindContext(llvm::Module &module);

/// Forbids tail calls to barriers and collectives. The report of a deadlock finds where each thread
/// waits by its return address.
void keepReturnAddresses(llvm::Function &function);

} // namespace cucc::codegen
