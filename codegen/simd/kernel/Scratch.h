// Scratch memory belongs to the running block. Until the last pass, each piece of it is a global
// variable of its own, so that the optimiser knows that no two overlap.
#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// This many bytes before and after any shared or scratch variable also belong to the block, so a
/// vector access may run over the variable's ends.
inline constexpr unsigned kPrivateMargin = 512;

llvm::GlobalVariable *createScratch(llvm::Module &module, llvm::Type *type, const llvm::Twine &name,
                                    llvm::Align alignment = llvm::Align(64));

/// Creates a scratch array with one `type` for each thread of `region`.
llvm::GlobalVariable *createThreadArray(const Region &region, llvm::Type *type,
                                        const llvm::Twine &name);
/// Emits the address of the running thread's element of an array from createThreadArray.
llvm::Value *threadElement(llvm::IRBuilder<> &builder, const Region &region,
                           llvm::GlobalVariable *array);

} // namespace cucc::codegen
