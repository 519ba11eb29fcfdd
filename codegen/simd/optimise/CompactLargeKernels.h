#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Marks the regions of a large kernel as compact, so that later passes do not multiply their code.
void compactLargeKernels(SimdKernel &kernel);

} // namespace cucc::codegen
