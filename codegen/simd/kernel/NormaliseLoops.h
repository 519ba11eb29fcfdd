#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Brings loops into LLVM's loop-simplify and LCSSA forms, which the analysis ControlFlow needs.
/// Nearly every clean-up by LLVM undoes these forms, so a pass calls this before it analyses.
void normaliseLoops(Region &region);

} // namespace cucc::codegen
