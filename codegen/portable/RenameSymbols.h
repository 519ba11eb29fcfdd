#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Gives each device symbol a name that cannot clash with a host symbol, and the linkage that it
/// needs.
void renameSymbols(llvm::Module &module);

/// Whether the runtime defines a function of that name for kernels to call.
bool isRuntimeFunction(llvm::StringRef name);

} // namespace cucc::codegen
