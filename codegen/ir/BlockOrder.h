#pragma once

#include <llvm/Analysis/LoopInfo.h>

namespace cucc::codegen {

/// The reachable blocks in program order: each comes after its predecessors, back edges aside,
/// and the blocks of a loop are consecutive.
llvm::SmallVector<llvm::BasicBlock *> programOrder(llvm::Function &function,
                                                   const llvm::LoopInfo &loops);

} // namespace cucc::codegen
