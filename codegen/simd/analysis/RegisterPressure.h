// How many vector registers does a region need?
#pragma once

#include "codegen/simd/analysis/Divergence.h"

namespace cucc::codegen {

/// The registers that `value` takes in a gang that is one register of 32-bit lanes wide.
unsigned registersFor(const llvm::Instruction &value, const Divergence &divergence);

/// The most registers that such a gang has live at once: in the innermost loops, if there are any.
unsigned registerPressure(const Divergence &divergence);

} // namespace cucc::codegen
