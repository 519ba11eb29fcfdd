#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Notes which guarantees about the kernel's arguments would be worth compiling it again for.
void findCandidates(SimdKernel &kernel);

} // namespace cucc::codegen
