// Between a vector for each lane, its *group* of fields, and a vector for each field.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

using Fields = llvm::SmallVector<llvm::Value *, 4>;

/// The groups have a power of two of fields, and no more than there are groups.
Fields toFields(llvm::IRBuilder<> &builder, llvm::ArrayRef<llvm::Value *> groups);

/// There are no more fields than lanes. The group of a single field is a scalar.
llvm::SmallVector<llvm::Value *> toGroups(llvm::IRBuilder<> &builder,
                                          llvm::ArrayRef<llvm::Value *> fields);

} // namespace cucc::codegen
