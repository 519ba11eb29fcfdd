// Compiles the device side of a unit to PTX.
#pragma once

#include "cudafe/frontend/Compilation.h"

namespace cucc::cudafe {

/// Runs `device`, whose job's product must be PTX. Returns nothing if it has reported an error.
llvm::SmallString<0> compileToPtx(Compilation &device);

} // namespace cucc::cudafe
