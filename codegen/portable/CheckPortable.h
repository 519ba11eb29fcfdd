#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// Fails if the module still needs something that neither it nor the runtime can give.
llvm::Error checkPortable(llvm::Module &module);

} // namespace cucc::codegen
