#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Puts a barrier in each loop whose trips stride through memory a whole block at a time.
void interleaveTrips(llvm::Module &module);

} // namespace cucc::codegen
