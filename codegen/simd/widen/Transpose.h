// Converts between a short vector of fields for each lane, and a vector of lanes for each field.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace cucc::codegen {

/// Returns a vector for each field. The number of fields in each of `lanes` must be a power of two,
/// and there must be at least as many lanes as fields.
llvm::SmallVector<llvm::Value *> toFields(llvm::IRBuilder<> &builder,
                                          llvm::ArrayRef<llvm::Value *> lanes);

/// Returns a short vector for each lane, as the inverse of toFields. There may be any number of
/// fields up to the number of lanes. With one field, the results are scalars.
llvm::SmallVector<llvm::Value *> toLanes(llvm::IRBuilder<> &builder,
                                         llvm::ArrayRef<llvm::Value *> fields);

} // namespace cucc::codegen
