#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

inline constexpr llvm::StringLiteral kStacklessAttribute = "cucc.stackless";

/// Gives kStacklessAttribute to each kernel whose threads need no stacks of their own.
void chooseStackless(llvm::Module &module);

} // namespace cucc::codegen
