// LLVM's own passes, in the orders that suit CUDA kernels.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

namespace cucc::codegen {

/// Runs `pipeline`, written as for LLVM's opt. Without a `machine`, costs are generic.
void runLlvmPasses(llvm::Module &module, llvm::StringRef pipeline,
                   llvm::TargetMachine *machine = nullptr);

/// Inlines calls and brings variables into SSA form, but draws no conclusions from arithmetic.
void inlineCalls(llvm::Module &module);

/// Simplifies the code of one thread, leaving it in a form that vectorises well.
void optimiseScalarCode(llvm::Module &module);

} // namespace cucc::codegen
