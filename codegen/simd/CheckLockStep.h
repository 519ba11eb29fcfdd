#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// Fails if running a warp in lock-step might pair its lanes otherwise than a GPU does.
llvm::Error checkLockStep(llvm::Module &module);

} // namespace cucc::codegen
