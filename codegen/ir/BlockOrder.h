#pragma once

#include <llvm/Analysis/LoopInfo.h>

namespace cucc::codegen {

/// The reachable blocks in program order: each comes after its predecessors, back edges aside,
/// and the blocks of a loop are consecutive.
llvm::SmallVector<llvm::BasicBlock *> programOrder(llvm::Function &function,
                                                   const llvm::LoopInfo &loops);

/// Finds the loops of the function of `dominators`, and brings them into LLVM's loop-simplify form.
llvm::LoopInfo simplifiedLoops(llvm::DominatorTree &dominators);

} // namespace cucc::codegen
