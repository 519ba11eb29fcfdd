#include "codegen/simd/analysis/Guard.h"

#include "codegen/simd/analysis/Caller.h"
#include "codegen/simd/analysis/Form.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

/// Every thread computes `value`, so its flags hold for them all.
bool isMonotonicIn(const Value *value, bool isSigned) {
  if (isa<Argument>(value))
    return true;
  const auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction || !isa<BinaryOperator, ZExtInst, SExtInst>(instruction))
    return false;
  const Value *moving = instruction->getOperand(0);
  if (isa<CastInst>(instruction)) {
    const bool fromSigned = isa<SExtInst>(instruction);
    return (isSigned || !fromSigned) &&
           (isMonotonicIn(moving, fromSigned) ||
            (!fromSigned && instruction->hasNonNeg() && isMonotonicIn(moving, true)));
  }
  if (instruction->isCommutative() && isKnownToCaller(moving))
    moving = instruction->getOperand(1);
  else if (!isKnownToCaller(instruction->getOperand(1)))
    return false;
  const bool exact =
      isa<OverflowingBinaryOperator>(instruction)
          ? (isSigned ? instruction->hasNoSignedWrap() : instruction->hasNoUnsignedWrap())
          : match(instruction, m_DisjointOr(m_Value(), m_Value()));
  return exact && isMonotonicIn(moving, isSigned);
}

} // namespace

std::optional<Guard> Guard::find(Function &region) {
  BasicBlock &start = region.getEntryBlock();
  auto *branch = dyn_cast<BranchInst>(start.getTerminator());
  if (!branch || branch->isUnconditional())
    return std::nullopt;
  const DominatorTree dominators(region);
  for (const bool passesIf : {true, false}) {
    const BasicBlockEdge passing(&start, branch->getSuccessor(passesIf ? 0 : 1));
    // Outside the guard, each thread may tell the block what all others would tell it too.
    const bool guardsAll = all_of(instructions(region), [&](Instruction &instruction) {
      const auto *store = dyn_cast<StoreInst>(&instruction);
      if (store && isControl(store->getPointerOperand(), kControlOut))
        return store->getParent() == &start || isa<ReturnInst>(store->getParent()->getTerminator());
      return !instruction.mayHaveSideEffects() || isPrefetch(instruction) ||
             dominators.dominates(passing, instruction.getParent());
    });
    if (guardsAll)
      return Guard{branch->getCondition(), passesIf};
  }
  return std::nullopt;
}

bool Guard::isMonotonic() const {
  const auto *comparison = dyn_cast<ICmpInst>(condition);
  if (!comparison || comparison->isEquality())
    return false;
  const Value *moving = comparison->getOperand(0), *bound = comparison->getOperand(1);
  if (isKnownToCaller(moving))
    std::swap(moving, bound);
  return isKnownToCaller(bound) && !isKnownToCaller(moving) &&
         (isMonotonicIn(moving, comparison->isSigned()) ||
          (comparison->hasSameSign() && isMonotonicIn(moving, !comparison->isSigned())));
}

Value *Guard::passes(IRBuilder<> &builder, CallInst &call, Value *rank) const {
  SmallVector<Value *> arguments(call.args());
  arguments.front() = rank;
  Value *value = evaluateInCaller(builder, condition, arguments);
  return passesIf ? value : builder.CreateNot(value);
}

} // namespace cucc::codegen
