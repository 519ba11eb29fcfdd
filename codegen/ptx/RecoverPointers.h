#pragma once

#include <llvm/IR/Function.h>

namespace cucc::ptx {

/// Turns PTX's integer addresses back into offsets from pointers. Registers must be in SSA form.
void recoverPointers(llvm::Function &function);

} // namespace cucc::ptx
