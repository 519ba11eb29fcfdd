#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Turns each NVPTX kernel into an ordinary function with kKernelAttribute.
void lowerKernels(llvm::Module &module);

} // namespace cucc::codegen
