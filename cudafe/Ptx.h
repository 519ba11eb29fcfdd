#pragma once

#include "cudafe/Pass.h"

namespace cucc::cudafe {

/// Runs `device`, the pass of a job whose product is PTX, and returns that.
llvm::SmallString<0> compileToPtx(Pass &device);

} // namespace cucc::cudafe
