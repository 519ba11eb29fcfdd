#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// Moves each thread's arrays from the stack to its own part of the scratch memory.
llvm::Error placeLocals(llvm::Module &module);

} // namespace cucc::codegen
