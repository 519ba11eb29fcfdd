// In portable IR, the built-in variables such as threadIdx are constants that no module defines,
// and shared variables are ordinary globals. Each engine gives them their addresses.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <array>

namespace cucc::codegen {

inline constexpr std::array<llvm::StringLiteral, 4> kBuiltinVariables = {"threadIdx", "blockIdx",
                                                                         "blockDim", "gridDim"};

inline bool isBuiltinVariable(const llvm::GlobalValue &value) {
  return value.isDeclaration() && llvm::is_contained(kBuiltinVariables, value.getName());
}

bool readsThreadIndexX(const llvm::Instruction &instruction);

llvm::Value *loadBuiltinVariable(llvm::IRBuilder<> &builder, llvm::StringRef name, unsigned axis);
/// Emits the running thread's linear position in its block.
llvm::Value *emitThreadRank(llvm::IRBuilder<> &builder);

/// Replaces `variable` in every function with the value that `address` emits at the start of the
/// function.
void bindVariable(llvm::GlobalVariable &variable,
                  llvm::function_ref<llvm::Value *(llvm::IRBuilder<> &)> address);

} // namespace cucc::codegen
