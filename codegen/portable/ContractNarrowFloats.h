#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Fuses the multiplications and additions of 16-bit floats that a GPU would.
void contractNarrowFloats(llvm::Module &module);

} // namespace cucc::codegen
