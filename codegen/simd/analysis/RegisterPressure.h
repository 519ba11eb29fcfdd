// How many vector registers does a region need?
#pragma once

#include "codegen/simd/analysis/Divergence.h"

namespace cucc::codegen {

/// Returns how many vector registers `value` takes, in a gang whose 32-bit values fill exactly one
/// register.
unsigned registersFor(const llvm::Instruction &value, const Divergence &divergence);

/// Returns the most registers that are live at once in a gang of that width. If the region has
/// loops, only the innermost loops count.
unsigned registerPressure(const Divergence &divergence);

} // namespace cucc::codegen
