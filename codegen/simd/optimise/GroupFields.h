#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Joins a thread's accesses to neighbouring fields into one access to a short vector.
void groupFields(llvm::Module &module);

} // namespace cucc::codegen
