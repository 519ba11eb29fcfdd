#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// Defines the math functions and PTX instructions that `module` calls, as internal functions.
/// With `fastMath`, the functions that have a fast intrinsic become that intrinsic.
llvm::Error linkDeviceLibrary(llvm::Module &module, bool fastMath = false);

} // namespace cucc::codegen
