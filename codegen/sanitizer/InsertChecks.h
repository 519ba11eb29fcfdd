#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Turns marks into checks, and tells the runtime of synchronisation, calls and variables. Adds the
/// checks::Unit, whose entry is the module's only external function.
void insertChecks(llvm::Module &module);

} // namespace cucc::codegen
