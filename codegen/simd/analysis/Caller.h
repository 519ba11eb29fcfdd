// What the code that calls a region can work out before it runs any thread.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// Whether `pointer` leads into the parameter that has the attribute `role`.
bool isControl(const llvm::Value *pointer, llvm::StringRef role);

/// Whether `value` is the same for all threads, and comes from the region's parameters alone.
bool isKnownToCaller(const llvm::Value *value);

/// Computes a value of a region as it would be with `arguments`, the first of which is a rank.
llvm::Value *evaluateInCaller(llvm::IRBuilder<> &builder, llvm::Value *value,
                              llvm::ArrayRef<llvm::Value *> arguments);

/// Calls `other` in place of the region of `call` where `condition` holds, as it mostly does.
void callInsteadIf(llvm::CallInst &call, llvm::Value *condition, llvm::Function &other);

} // namespace cucc::codegen
