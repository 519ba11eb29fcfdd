#pragma once

#include <llvm/IR/Module.h>

namespace cucc::ptx {

/// Inlines functions until the asm statements that depend on each other are in one function.
void inlineFragments(llvm::Module &module);

} // namespace cucc::ptx
