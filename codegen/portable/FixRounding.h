#pragma once

#include "codegen/portable/DeviceOptions.h"

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Decides what is fused and what is flushed, and leaves neither engine any freedom in how it
/// rounds.
void fixRounding(llvm::Module &module, const DeviceOptions &options);

} // namespace cucc::codegen
