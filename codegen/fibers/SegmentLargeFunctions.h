#pragma once

#include <llvm/IR/Function.h>

namespace cucc::codegen {

/// Divides a very large function into segments that share values only through memory.
void segmentLargeFunction(llvm::Function &function);

} // namespace cucc::codegen
