#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Has each block prefetch what a later block will need.
void prefetchStreams(Region &thread);

} // namespace cucc::codegen
