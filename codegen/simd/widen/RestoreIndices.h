#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Computes the addresses of each gather and scatter beside it, from one base and narrow indices.
void restoreIndices(llvm::Module &module);

} // namespace cucc::codegen
