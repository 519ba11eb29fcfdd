#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Prepares the functions through which threads communicate, before any optimisation.
void exposeSynchronisation(llvm::Module &module);

} // namespace cucc::codegen
