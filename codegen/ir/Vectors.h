// Takes vectors and aggregates apart, and puts them together.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// The number of *parts*, or elements, of a structure, an array or a vector. Other types have 0.
unsigned partCount(llvm::Type *type);
llvm::Type *partType(llvm::Type *type, unsigned index);
llvm::Value *getPart(llvm::IRBuilder<> &builder, llvm::Value *whole, unsigned index);
llvm::Value *makeFromParts(llvm::IRBuilder<> &builder, llvm::Type *type,
                           llvm::function_ref<llvm::Value *(unsigned index)> part);

/// Whether vector instructions can do the work of the memory access `access` for several threads.
bool hasVectorForm(const llvm::Instruction &access);

/// The `count` elements of `vector` that start at `first`.
llvm::Value *slice(llvm::IRBuilder<> &builder, llvm::Value *vector, unsigned first, unsigned count);
/// Cuts `vector` into slices of `count` elements each.
llvm::SmallVector<llvm::Value *> split(llvm::IRBuilder<> &builder, llvm::Value *vector,
                                       unsigned count);
llvm::Value *concatenate(llvm::IRBuilder<> &builder, llvm::ArrayRef<llvm::Value *> vectors);

} // namespace cucc::codegen
