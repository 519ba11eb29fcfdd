// Hashes and random number generators often overflow an `int`, and get away with it on a GPU. Our
// optimiser knows more, such as that an index is not negative, and would conclude that
// `i * 1103515245` is not negative either. Each engine would then conclude something different.
//
// So this pass drops `nsw`, except where an overflow would lead out of bounds anyway, or past the
// bound that a loop counts towards. There the flag stays, since it makes addresses vectorisable.

#include "codegen/portable/WrapOverflow.h"

#include "codegen/ir/Editing.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {

/// Whether an operand that has overflowed would leave the result far out of range too.
static bool propagatesOverflow(const Instruction &instruction) {
  return (isa<OverflowingBinaryOperator>(instruction) && !isa<TruncInst>(instruction)) ||
         isa<SExtInst, ZExtInst, PHINode, SelectInst>(instruction) ||
         match(&instruction, m_DisjointOr(m_Value(), m_Value()));
}

/// Whether `value` seems to be loop-invariant. It may lie in the loop, as LICM has not run yet.
static bool looksInvariant(const Value *value, const Loop &loop, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 6;
  if (loop.isLoopInvariant(value))
    return true;
  return depth < kMaxDepth && isa<BinaryOperator, CastInst, GetElementPtrInst, LoadInst>(value) &&
         all_of(
             cast<User>(value)->operand_values(),
             [&](const Value *operand) { return looksInvariant(operand, loop, depth + 1); });
}

namespace {

/// The sides on which a loop's exits bound a variable.
struct Bounds {
  bool above = false, below = false;
};

} // namespace

/// Adds the bounds on `counter` that follow from `condition` having the value `holds`.
static void addBounds(Bounds &bounds, const Value *counter, Value *condition, bool holds) {
  Value *left = nullptr, *right = nullptr;
  CmpPredicate predicate;
  if (holds ? match(condition, m_LogicalAnd(m_Value(left), m_Value(right)))
            : match(condition, m_LogicalOr(m_Value(left), m_Value(right)))) {
    if (condition->hasOneUse())
      for (Value *part : {left, right})
        addBounds(bounds, counter, part, holds);
    return;
  }
  const auto counterWithOffset =
      m_CombineOr(m_Specific(counter), m_CombineOr(m_c_Add(m_Specific(counter), m_Value()),
                                                   m_Sub(m_Specific(counter), m_Value())));
  if (!match(condition, m_c_ICmp(predicate, m_SExtOrSelf(counterWithOffset), m_Value())))
    return;
  const CmpInst::Predicate kept =
      holds ? CmpInst::Predicate(predicate) : CmpInst::getInversePredicate(predicate);
  bounds.above |= ICmpInst::isLT(kept) || ICmpInst::isLE(kept);
  bounds.below |= ICmpInst::isGT(kept) || ICmpInst::isGE(kept);
}

/// Returns the instruction that steps `counter`, if the counter moves steadily towards a bound that
/// ends `loop`. An accumulator of data does not qualify. Nor does a counter that is also bounded in
/// the opposite direction, since that loop may rely on overflow to end.
static Instruction *stepTowardsBound(PHINode &counter, const Loop &loop) {
  constexpr unsigned kMaxStrideBits = 24; // A larger step is more likely a hash than a count.
  Value *next = counter.getIncomingValueForBlock(loop.getLoopLatch()), *stride = nullptr;
  bool rises = match(next, m_c_Add(m_Specific(&counter), m_Value(stride)));
  if ((!rises && !match(next, m_Sub(m_Specific(&counter), m_Value(stride)))) ||
      !looksInvariant(stride, loop))
    return nullptr;
  if (const APInt *constant = nullptr; match(stride, m_APInt(constant))) {
    if (!constant->isSignedIntN(kMaxStrideBits))
      return nullptr;
    rises ^= constant->isNegative();
  }
  Bounds bounds;
  SmallVector<BasicBlock *> exiting;
  loop.getExitingBlocks(exiting);
  for (BasicBlock *block : exiting)
    if (auto *branch = dyn_cast<BranchInst>(block->getTerminator()))
      addBounds(bounds, &counter, branch->getCondition(), loop.contains(branch->getSuccessor(0)));
  return bounds.above == rises && bounds.below != rises ? cast<Instruction>(next) : nullptr;
}

void wrapOverflow(Function &function) {
  SetVector<Instruction *> indices;
  auto addOperands = [&](Instruction &user) {
    for (Value *operand : user.operands())
      if (auto *source = dyn_cast<Instruction>(operand); source && propagatesOverflow(*source))
        indices.insert(source);
  };
  for (Instruction *address : instructionsOf<GetElementPtrInst>(function))
    addOperands(*address);
  for (size_t next = 0; next < indices.size(); ++next)
    addOperands(*indices[next]);

  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  for (const Loop *loop : loops.getLoopsInPreorder())
    if (loop->getLoopLatch())
      for (PHINode &counter : loop->getHeader()->phis())
        if (Instruction *step = stepTowardsBound(counter, *loop))
          indices.insert(step);

  for (Instruction &instruction : instructions(function)) {
    if (isa<BinaryOperator>(instruction) && isa<OverflowingBinaryOperator>(instruction) &&
        !indices.contains(&instruction))
      instruction.setHasNoSignedWrap(false);
    // The second operand of llvm.abs would make abs(INT_MIN) poison.
    if (match(&instruction, m_Intrinsic<Intrinsic::abs>()))
      instruction.setOperand(1, ConstantInt::getFalse(function.getContext()));
  }
}

} // namespace cucc::codegen
