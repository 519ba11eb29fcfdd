#include "codegen/simd/analysis/Guard.h"

#include "codegen/simd/analysis/Dependence.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/kernel/RegionCalls.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {

/// Whether `value` only rises or only falls with the rank. The no-wrap flags can be trusted, as
/// every thread computes the guard.
static bool isMonotonicIn(const Region &region, const Value *value, bool isSigned) {
  if (isa<Argument>(value))
    return true;
  const auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction || !isa<BinaryOperator, ZExtInst, SExtInst>(instruction))
    return false;
  const Value *moving = instruction->getOperand(0);
  if (isa<CastInst>(instruction)) {
    const bool fromSigned = isa<SExtInst>(instruction);
    return (isSigned || !fromSigned) &&
           (isMonotonicIn(region, moving, fromSigned) ||
            (!fromSigned && instruction->hasNonNeg() && isMonotonicIn(region, moving, true)));
  }
  if (instruction->isCommutative() && isKnownToCaller(region, moving))
    moving = instruction->getOperand(1);
  else if (!isKnownToCaller(region, instruction->getOperand(1)))
    return false;
  const bool exact =
      isa<OverflowingBinaryOperator>(instruction)
          ? (isSigned ? instruction->hasNoSignedWrap() : instruction->hasNoUnsignedWrap())
          : match(instruction, m_DisjointOr(m_Value(), m_Value()));
  return exact && isMonotonicIn(region, moving, isSigned);
}

std::optional<Guard> Guard::find(const Region &region) {
  BasicBlock &start = region.function().getEntryBlock();
  auto *branch = dyn_cast<BranchInst>(start.getTerminator());
  if (!branch || branch->isUnconditional())
    return std::nullopt;
  const DominatorTree dominators(region.function());
  for (const bool passesIf : {true, false}) {
    const BasicBlockEdge passing(&start, branch->getSuccessor(passesIf ? 0 : 1));
    // A store to the block's state may lie outside the guard if all threads make it.
    const bool guardsAll = all_of(instructions(region.function()), [&](Instruction &instruction) {
      const auto *store = dyn_cast<StoreInst>(&instruction);
      if (store && region.pointsInto(store->getPointerOperand(), Role::StateOut))
        return store->getParent() == &start || isa<ReturnInst>(store->getParent()->getTerminator());
      return !instruction.mayHaveSideEffects() || isPrefetch(instruction) ||
             dominators.dominates(passing, instruction.getParent());
    });
    if (guardsAll)
      return Guard{&region, branch->getCondition(), passesIf};
  }
  return std::nullopt;
}

bool Guard::isMonotonic() const {
  const auto *comparison = dyn_cast<ICmpInst>(condition);
  if (!comparison || comparison->isEquality())
    return false;
  const Value *moving = comparison->getOperand(0), *bound = comparison->getOperand(1);
  if (isKnownToCaller(*region, moving))
    std::swap(moving, bound);
  return isKnownToCaller(*region, bound) && !isKnownToCaller(*region, moving) &&
         (isMonotonicIn(*region, moving, comparison->isSigned()) ||
          (comparison->hasSameSign() && isMonotonicIn(*region, moving, !comparison->isSigned())));
}

Value *Guard::passes(IRBuilder<> &builder, Value *rank) const {
  Value *value = evaluateInCaller(builder, *region, condition, rank);
  return passesIf ? value : builder.CreateNot(value);
}

void Guard::print(raw_ostream &stream) const {
  stream << (passesIf ? "if %" : "unless %") << condition->getName()
         << (isMonotonic() ? ", monotonic\n" : "\n");
}

} // namespace cucc::codegen
