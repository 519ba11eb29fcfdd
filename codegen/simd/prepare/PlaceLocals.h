#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// Moves each thread's arrays from the stack to its own part of the scratch memory.
llvm::Error placeLocals(Region &region);

} // namespace cucc::codegen
