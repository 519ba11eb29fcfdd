#pragma once

#include <llvm/IR/Module.h>

namespace cucc::codegen {

/// Has each block prefetch what it will need on its next trip, or what a later block will.
void prefetchStreams(llvm::Module &module);

} // namespace cucc::codegen
