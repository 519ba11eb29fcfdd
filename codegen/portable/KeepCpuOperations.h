#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Keeps each dp4a of signed bytes, and the math library's exact steps, as calls in portable IR, so
/// that SIMD code can use the CPU's own instructions for them.
void keepCpuOperations(llvm::Module &module);

} // namespace cucc::codegen
