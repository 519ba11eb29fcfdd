// How is a region's control flow structured? The answer holds whatever its lanes do.
#pragma once

#include "codegen/simd/kernel/SimdKernel.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace cucc::codegen {

/// Where lanes that go different ways at a branch may be, until they have all met again.
struct BranchPaths {
  llvm::SmallVector<llvm::BasicBlock *> blocks; ///< Those that only some of the lanes reach.
  llvm::SmallVector<llvm::Loop *> loops;        ///< Those that some leave while others go on.
  llvm::BasicBlock *join = nullptr;

  /// `blocks` and the blocks of `loops`. Some may be listed twice.
  llvm::SmallVector<llvm::BasicBlock *> allBlocks() const;
};

/// The region must be reducible and have only two-way branches (see canonicalise). Values must
/// leave its loops only through the phis of their exits (see normaliseLoops).
class ControlFlow {
public:
  explicit ControlFlow(const Region &region);

  const Region &region;
  llvm::Function &function;
  llvm::DominatorTree dominators;
  llvm::LoopInfo loops;
  llvm::SmallVector<llvm::BasicBlock *> order; ///< The blocks in program order.

  /// The nearest block whose lanes include all that can come to `block`. That is the immediate
  /// dominator, or if that lies in loops that `block` is outside of, the outermost one's header.
  llvm::BasicBlock *parent(const llvm::BasicBlock *block) const;
  /// The paths from the branch that ends `branch`. Lanes that go to a block that is not `relevant`
  /// are not followed.
  BranchPaths pathsFrom(llvm::BasicBlock *branch,
                        llvm::function_ref<bool(llvm::BasicBlock *)> relevant = nullptr) const;
  /// The same without the lanes that exit.
  BranchPaths pathsOfLiveLanes(llvm::BasicBlock *branch) const;

  void print(llvm::raw_ostream &stream) const;

private:
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> positions;
};

} // namespace cucc::codegen
