#pragma once

#include "codegen/simd/analysis/PassOptions.h"

namespace cucc::codegen {

/// Replaces each call that stands for all threads of a region by a loop over its gangs.
llvm::Error loopOverGangs(llvm::Module &module, const PassOptions &options);

} // namespace cucc::codegen
