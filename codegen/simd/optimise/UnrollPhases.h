#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Unrolls short loops around barriers, where each trip has its own pattern of addresses.
void unrollPhases(llvm::Module &module);

} // namespace cucc::codegen
