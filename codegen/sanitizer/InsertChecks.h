#pragma once

#include "codegen/sanitizer/Tables.h"

namespace cucc::codegen {

/// Turns marks into checks, and tells the runtime of synchronisation, calls and variables.
void insertChecks(llvm::Module &module, Tables &tables);

} // namespace cucc::codegen
