// How is a region's control flow structured? The answer holds whatever its lanes do.
#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace cucc::codegen {

/// The condition of the branch that ends `block`, or null if it does not end in a conditional one.
llvm::Value *conditionOf(const llvm::BasicBlock *block);

/// The code that lanes may run between a branch that separates them and the join where they all
/// meet again.
struct BranchPaths {
  llvm::SmallVector<llvm::BasicBlock *> blocks; ///< The blocks that only some lanes reach.
  llvm::SmallVector<llvm::Loop *> loops;        ///< The loops that some lanes leave early.
  llvm::BasicBlock *join = nullptr;

  /// Returns `blocks` and the blocks of `loops`. A block may be listed twice.
  llvm::SmallVector<llvm::BasicBlock *> allBlocks() const;
};

/// The region must be reducible and have only two-way branches (see canonicalise). Values must
/// leave its loops only through the phis of their exits (see normalisedFlow).
class ControlFlow {
public:
  explicit ControlFlow(const Region &region);

  const Region &region;
  llvm::Function &function;
  llvm::DominatorTree dominators;
  llvm::LoopInfo loops;
  llvm::SmallVector<llvm::BasicBlock *> order; ///< The blocks in program order.

  /// Returns the nearest block whose active lanes include every lane that can reach `block`. This
  /// is the immediate dominator, unless the dominator lies in loops that do not contain `block`. In
  /// that case it is the header of the outermost of those loops.
  llvm::BasicBlock *parent(const llvm::BasicBlock *block) const;
  /// Whether only a branch that is marked unlikely leads to `block`.
  bool isUnlikely(const llvm::BasicBlock *block) const { return unlikely.contains(block); }
  /// Whether any of `some` loops is outside the unlikely blocks.
  bool hasLikely(llvm::ArrayRef<llvm::Loop *> some) const;
  /// The paths from the branch that ends `branch`. Lanes that go to a block that is not `relevant`
  /// are not followed.
  BranchPaths pathsFrom(llvm::BasicBlock *branch,
                        llvm::function_ref<bool(llvm::BasicBlock *)> relevant = nullptr) const;
  /// Like pathsFrom, but does not follow lanes that go straight to a return.
  BranchPaths pathsOfLiveLanes(llvm::BasicBlock *branch) const;

  void print(llvm::raw_ostream &stream) const;

private:
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> positions;
  llvm::DenseSet<const llvm::BasicBlock *> unlikely;
};

/// Brings the loops of `region` into LLVM's loop-simplify and LCSSA forms, and then analyses it.
/// Nearly every clean-up by LLVM undoes these forms.
ControlFlow normalisedFlow(Region &region);

} // namespace cucc::codegen
