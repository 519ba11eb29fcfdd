#pragma once

#include "codegen/simd/kernel/SimdKernel.h"
#include "codegen/target/Target.h"

namespace cucc::codegen {

/// A copy of `region` that runs a gang of its threads, and takes the gang's index for a rank.
llvm::Function *widen(Region &region, const Target &target);

} // namespace cucc::codegen
