// The structure of a thread function's control flow, whatever its lanes do.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace cucc::codegen {

/// Where lanes that part at a branch may be until they have all met again.
struct Parting {
  llvm::SmallVector<llvm::BasicBlock *> blocks; ///< Those that only some of the lanes reach.
  llvm::SmallVector<llvm::Loop *> loops;        ///< Those that some leave while others go on.
  llvm::BasicBlock *join = nullptr;

  /// Those of `blocks` and of `loops`, some maybe twice.
  llvm::SmallVector<llvm::BasicBlock *> allBlocks() const;
};

/// Needs reducible control flow with two-way branches. Brings loops into LLVM's simplified and
/// closed forms, so that values leave a loop only through the phis of its exits.
class Flow {
public:
  explicit Flow(llvm::Function &function);

  llvm::Function &function;
  llvm::DominatorTree dominators;
  llvm::LoopInfo loops;
  llvm::SmallVector<llvm::BasicBlock *> order; ///< Program order.

  /// The immediate dominator, or if that is in loops that `block` is outside of, the header of the
  /// outermost of them: a block whose lanes are all the lanes that can come to `block`.
  llvm::BasicBlock *parent(const llvm::BasicBlock *block) const;
  /// Lanes that go to a block that is not `relevant` are forgotten.
  Parting partingAt(llvm::BasicBlock *branch,
                    llvm::function_ref<bool(llvm::BasicBlock *)> relevant = nullptr) const;
  /// Forgets the lanes that exit.
  Parting partingOfLiveLanes(llvm::BasicBlock *branch) const;

private:
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> positions;
};

} // namespace cucc::codegen
