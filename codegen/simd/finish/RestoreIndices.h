#pragma once

#include <llvm/IR/Function.h>

namespace cucc::codegen {

/// Recomputes the addresses of each gather and scatter right before it, from one base and narrow
/// indices.
void restoreIndices(llvm::Function &function);

} // namespace cucc::codegen
