#pragma once

#include <llvm/IR/Instructions.h>

namespace cucc::codegen {

/// Has each of `collectives` wait for the lanes that it names, which come to the same call later.
void waitForLanes(llvm::ArrayRef<llvm::CallInst *> collectives);

/// The same, where those lanes may come to any of `collectives`.
void pairAtRunTime(llvm::ArrayRef<llvm::CallInst *> collectives);

} // namespace cucc::codegen
