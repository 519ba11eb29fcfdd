#pragma once

#include <llvm/ADT/StringSet.h>
#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Cuts the lazily read `module` down to `root` and what it needs. The variables and the addresses
/// of functions that are among `objectSymbols` become the object's own.
llvm::Error isolate(llvm::Function &root, const llvm::StringSet<> &objectSymbols);

} // namespace cucc::codegen
