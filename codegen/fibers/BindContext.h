#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Emits the address of __cucc_thread.
llvm::Value *addressOfRunningThread(llvm::IRBuilder<> &builder);

/// Rewrites uses of the built-in and shared variables to go through the running thread's
/// abi::Thread.
void bindContext(llvm::Module &module);

/// Forbids tail calls to barriers and collectives. A deadlock report uses return addresses to find
/// where each thread is waiting.
void keepReturnAddresses(llvm::Function &function);

} // namespace cucc::codegen
