#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Makes the threads below jit::Thread::firstRank return at once.
void skipEndedThreads(Region &region);

} // namespace cucc::codegen
