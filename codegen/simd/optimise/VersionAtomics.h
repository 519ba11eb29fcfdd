#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Finds whether a kernel that has not been split yet ends without help from other work.
void findSoleUse(SimdKernel &kernel);
/// Gives atomic updates of device memory a plain form, for launches that have it to themselves.
void versionAtomics(SimdKernel &kernel);

} // namespace cucc::codegen
