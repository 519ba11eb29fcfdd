#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Keeps each dp4a of signed bytes as a call in portable IR, so that SIMD code can use the CPU's
/// own dot products.
void keepDotProducts(llvm::Module &module);

} // namespace cucc::codegen
