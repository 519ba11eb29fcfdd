#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// Has collectives wait for lanes that may still be spinning, and fails if running a warp in
/// lock-step might still pair its lanes otherwise than a GPU does.
llvm::Error checkLockStep(llvm::Module &module);

} // namespace cucc::codegen
