// LLVM's own passes, in the orders that suit CUDA kernels.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

namespace cucc::codegen {

/// Removes from a function what need no longer keep its variables in memory. Returns whether there
/// was any, in which case it is called again once those variables have been promoted.
using Unpin = bool (*)(llvm::Function &);

/// Runs `pipeline`, written as for LLVM's opt. Without a `machine`, costs are generic.
void runLlvmPasses(llvm::Module &module, llvm::StringRef pipeline,
                   llvm::TargetMachine *machine = nullptr, Unpin unpin = nullptr);

/// Inlines calls and brings variables into SSA form, but draws no conclusions from arithmetic.
void inlineCalls(llvm::Module &module, Unpin unpin);

/// Simplifies the code of one thread, leaving it in a form that vectorises well.
void optimiseScalarCode(llvm::Module &module, Unpin unpin);

} // namespace cucc::codegen
