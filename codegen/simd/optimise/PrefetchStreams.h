#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Has each block prefetch what a later block will need.
void prefetchStreams(llvm::Module &module);

} // namespace cucc::codegen
