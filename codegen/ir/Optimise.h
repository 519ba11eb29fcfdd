// LLVM's own passes, in the orders that suit CUDA kernels.
#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

namespace cucc::codegen {

/// A callback that runs before local variables are promoted to registers, to remove the uses that
/// keep them in memory. It runs again after each promotion, until it returns false to say that it
/// changed nothing.
using PromotionHook = bool (*)(llvm::Function &);

/// Runs `pipeline`, written as for LLVM's opt. Without a `machine`, costs are generic.
void runLlvmPasses(llvm::Module &module, llvm::StringRef pipeline,
                   llvm::TargetMachine *machine = nullptr, PromotionHook beforePromotion = nullptr);

/// Inlines calls and brings variables into SSA form, but draws no conclusions from arithmetic.
void inlineCalls(llvm::Module &module, PromotionHook beforePromotion = nullptr);

/// Simplifies the code of one thread, leaving it in a form that vectorises well.
void optimiseScalarCode(llvm::Module &module, PromotionHook beforePromotion = nullptr);

} // namespace cucc::codegen
