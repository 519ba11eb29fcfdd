#pragma once

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// The suffix for the name of the checked form of a function that the object defines too.
inline constexpr llvm::StringLiteral kCheckedSuffix = ".checked";

/// Cuts a lazily read module down to `root` and what it needs, and makes `root` its only external
/// function. The variables and function addresses among `objectSymbols` become imports.
llvm::Error isolate(llvm::Function &root, const llvm::StringSet<> &objectSymbols);

} // namespace cucc::codegen
