#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Combines the atomic updates that a batch of blocks makes to one address, if no thread can tell.
void deferAtomics(SimdKernel &kernel);

} // namespace cucc::codegen
