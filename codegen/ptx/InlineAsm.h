#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::ptx {

/// Replaces each inline PTX statement with plain IR and calls to the primitives.
llvm::Error translateInlineAsm(llvm::Module &module);

} // namespace cucc::ptx
