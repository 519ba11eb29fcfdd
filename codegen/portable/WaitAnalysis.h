// Decides whether a loop may be waiting for another thread.
#pragma once

#include "codegen/ir/CallGraphEffects.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace cucc::codegen {

/// Code without any of these effects cannot wait for another thread.
constexpr Effects kMaySeeOtherThreads = kOrdersMemory | kNeedsLockStep | kLeavesTheUnit;

/// `Never` and `Idle` are proved. The choice between the other two is a guess.
enum class Waiting : uint8_t {
  Never,    ///< The loop ends even if no other thread runs.
  Unlikely, ///< It looks like work that ends by itself, such as probing a hash table.
  Likely,
  Idle, ///< Its iterations change nothing, so only another thread can end it.
};

/// Classifies `loop`, which must have a single latch.
Waiting analyseWaiting(const llvm::Loop &loop, const llvm::DominatorTree &dominators,
                       const CallGraphEffects &callGraph);

} // namespace cucc::codegen
