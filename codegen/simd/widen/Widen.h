#pragma once

#include "codegen/target/Target.h"

namespace cucc::codegen {

/// A copy of `region` that runs a gang of `width` threads, and takes the gang's index for a rank.
llvm::Function *widen(llvm::Function &region, unsigned width, const Target &target);

} // namespace cucc::codegen
