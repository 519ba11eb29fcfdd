#pragma once

#include "codegen/simd/analysis/PassOptions.h"

namespace cucc::codegen {

/// For a CPU without mask registers, keeps each mask as one piece for each vector register.
llvm::Error splitMasks(llvm::Module &module, const PassOptions &options);

} // namespace cucc::codegen
