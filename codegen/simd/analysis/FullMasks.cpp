#include "codegen/simd/analysis/FullMasks.h"

#include <llvm/IR/PatternMatch.h>
#include <llvm/IR/ProfDataUtils.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {

/// Whether `condition` is the same in all lanes of nearly every gang. An ordered comparison of
/// strided values, such as `i < n`, changes its result within one gang only.
static bool isMostlyUniform(Value *condition, const Divergence &divergence) {
  Value *left = nullptr, *right = nullptr;
  if (divergence.isUniform(condition))
    return true;
  if (match(condition, m_LogicalOp(m_Value(left), m_Value(right))))
    return isMostlyUniform(left, divergence) && isMostlyUniform(right, divergence);
  const auto *comparison = dyn_cast<ICmpInst>(condition);
  return comparison && !comparison->isEquality() &&
         none_of(comparison->operands(),
                 [&](Value *operand) { return divergence.shapeOf(operand).isVarying(); });
}

bool isMostlyFull(const BasicBlock &block, const Divergence &divergence) {
  const BasicBlock *from = block.getSinglePredecessor();
  const auto *branch = from ? dyn_cast<BranchInst>(from->getTerminator()) : nullptr;
  if (!branch || !branch->isConditional() || divergence.isDivergentJoin(&block) ||
      divergence.rankValues.inEveryGang(branch->getCondition(), divergence.width))
    return false;
  if (uint64_t ifTrue = 0, ifFalse = 0; extractBranchWeights(*branch, ifTrue, ifFalse))
    return branch->getSuccessor(1) == &block ? ifFalse > ifTrue : ifTrue > ifFalse;
  return isMostlyUniform(branch->getCondition(), divergence);
}

bool isMostlyFull(const Loop &loop, const Divergence &divergence) {
  return loop.isInnermost() && all_of(loop.blocks(), [&](BasicBlock *block) {
           return !loop.isLoopExiting(block) || isMostlyUniform(conditionOf(block), divergence);
         });
}

} // namespace cucc::codegen
