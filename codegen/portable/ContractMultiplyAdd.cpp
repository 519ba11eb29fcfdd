// Whether a multiply and an add are fused changes the result, so it is decided here, once for both
// engines, and not by each engine's instruction selection. nvcc fuses within a basic block, even if
// the product has other uses. If both operands are products, it fuses the product with fewer uses,
// or the first on a tie.

#include "codegen/portable/ContractMultiplyAdd.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

/// One operand of a sum.
struct Term {
  Value *value;
  bool negated;

  Value *signedValue(IRBuilder<> &builder, Value *part) const {
    return negated ? builder.CreateFNeg(part) : part;
  }
};

} // namespace

static Term termOf(Value *operand, bool negated) {
  Value *inner = nullptr;
  return match(operand, m_FNeg(m_Value(inner))) ? Term{inner, !negated} : Term{operand, negated};
}

static bool canFuse(const Term &term, const Instruction &sum) {
  auto *product = dyn_cast<Instruction>(term.value);
  return product && product->getOpcode() == Instruction::FMul && product->hasAllowContract() &&
         product->getParent() == sum.getParent();
}

static Value *fuse(Instruction &sum) {
  bool subtracts = sum.getOpcode() == Instruction::FSub;
  if ((!subtracts && sum.getOpcode() != Instruction::FAdd) || !sum.hasAllowContract())
    return nullptr;
  Term fused = termOf(sum.getOperand(0), false), addend = termOf(sum.getOperand(1), subtracts);
  if (canFuse(addend, sum) &&
      (!canFuse(fused, sum) || addend.value->getNumUses() < fused.value->getNumUses()))
    std::swap(fused, addend);
  if (!canFuse(fused, sum))
    return nullptr;
  IRBuilder<> builder(&sum);
  auto *product = cast<Instruction>(fused.value);
  Value *factor = fused.signedValue(builder, product->getOperand(0));
  return builder.CreateFMA(factor, product->getOperand(1),
                           addend.signedValue(builder, addend.value));
}

void contractMultiplyAdd(Function &function) {
  for (Instruction &sum : make_early_inc_range(instructions(function))) {
    if (Value *fused = fuse(sum)) {
      sum.replaceAllUsesWith(fused);
      RecursivelyDeleteTriviallyDeadInstructions(&sum);
    }
  }
}

} // namespace cucc::codegen
