#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Makes each warp collective wait for the lanes that it names, where they may be absent. Fails if
/// gangs could not pair the lanes as a GPU does.
llvm::Error awaitLanes(Region &thread);

} // namespace cucc::codegen
