#pragma once

#include <llvm/IR/Function.h>

namespace cucc::codegen {

/// Lets signed arithmetic wrap around, except where it makes an address or counts a loop.
void wrapOverflow(llvm::Function &function);

} // namespace cucc::codegen
