#pragma once

#include "codegen/simd/analysis/PassOptions.h"

namespace cucc::codegen {

/// Marks each region with the number of lanes in its gangs, unless it is marked already.
llvm::Error chooseWidths(llvm::Module &module, const PassOptions &options);

} // namespace cucc::codegen
