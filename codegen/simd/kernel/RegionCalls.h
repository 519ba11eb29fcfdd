// Emits code in the caller of a region. The caller can compute some of the region's values before
// it runs any thread, and use them to choose between variants of the region.
#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// Emits a copy of the expression `value`. Where `substitute` returns a value for a subexpression,
/// that value replaces the subexpression. The copy may run where the original would not, so it has
/// no flags such as nsw.
llvm::Value *recompute(llvm::IRBuilder<> &builder, llvm::Value *value,
                       llvm::function_ref<llvm::Value *(llvm::Value *)> substitute);

/// Recomputes a value of `region` from the arguments of its call, for the thread `rank` if given.
llvm::Value *evaluateInCaller(llvm::IRBuilder<> &builder, const Region &region, llvm::Value *value,
                              llvm::Value *rank = nullptr);

/// Makes the caller run `variant` in place of `region` if `condition` holds. The condition is
/// marked as likely.
void callInsteadIf(const Region &region, llvm::Value *condition, const Region &variant);

} // namespace cucc::codegen
