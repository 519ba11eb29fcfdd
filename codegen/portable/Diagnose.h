#pragma once

#include <llvm/IR/Module.h>
#include <llvm/Support/Error.h>

namespace cucc::codegen {

/// Fails if the module needs something that neither it nor the runtime defines, or if a kernel has
/// too many bytes of parameters.
llvm::Error diagnose(llvm::Module &module);

} // namespace cucc::codegen
