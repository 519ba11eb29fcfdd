#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Cleans up after the passes that split and copy regions, and deletes regions that never run.
void tidy(SimdKernel &kernel);

} // namespace cucc::codegen
