#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

namespace cucc::codegen {

/// Chooses the number of lanes in the gangs of each region that has no width yet, and lists the
/// widths in the kernel's remark.
void chooseWidths(SimdKernel &kernel);

} // namespace cucc::codegen
