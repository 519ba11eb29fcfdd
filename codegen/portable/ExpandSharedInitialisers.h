#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// Replaces each constant that holds the address of a shared variable with a local copy in every
/// function that uses it. `module` has NVPTX's address spaces.
llvm::Error expandSharedInitialisers(llvm::Module &module);

} // namespace cucc::codegen
