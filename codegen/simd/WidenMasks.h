#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// For CPUs without mask registers, has masks pass between blocks as the signs of 32-bit lanes.
void widenMasks(llvm::Module &module);

} // namespace cucc::codegen
