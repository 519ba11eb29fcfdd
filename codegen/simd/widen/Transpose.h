// Converts between a short vector of fields for each lane, and a vector of lanes for each field.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// Returns a vector for each field. Each of `lanes` has a power of two of fields, and there are at
/// least as many lanes as fields.
llvm::SmallVector<llvm::Value *> toFields(llvm::IRBuilder<> &builder,
                                          llvm::ArrayRef<llvm::Value *> lanes);

/// The inverse, for any number of fields up to that of lanes. With one field it returns scalars.
llvm::SmallVector<llvm::Value *> toLanes(llvm::IRBuilder<> &builder,
                                         llvm::ArrayRef<llvm::Value *> fields);

} // namespace cucc::codegen
