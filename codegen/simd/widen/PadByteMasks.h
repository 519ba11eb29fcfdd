#pragma once

#include "codegen/simd/analysis/PassOptions.h"

namespace cucc::codegen {

/// For a CPU with mask registers, widens masked accesses of 8 bytes to a whole register.
llvm::Error padByteMasks(llvm::Module &module, const PassOptions &options);

} // namespace cucc::codegen
