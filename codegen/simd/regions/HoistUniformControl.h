#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Adds barriers where the whole block branches or loops around a barrier, or joins again.
void hoistUniformControl(llvm::Module &module);

} // namespace cucc::codegen
