// LLVM avoids computing an index again after a branch, by merging the copies in the branch's arms:
//
//   if (c) { i1 = zext t; ... } else { i2 = zext t; ... }  i = phi(i1, i2);   =>   ...  i = zext t;
//
// That hides the index's shape, and it could not be recomputed after a barrier. This pass undoes
// it.

#include "codegen/simd/optimise/MergeEqualPhis.h"

#include "codegen/ir/Editing.h"

using namespace llvm;

namespace cucc::codegen {

/// Whether `values` are one value, or are each the same index arithmetic on the same values.
static bool areEqual(ArrayRef<Value *> values, unsigned depth = 4) {
  if (all_equal(values))
    return true;
  const auto *first = dyn_cast<Instruction>(values.front());
  const auto isLikeFirst = [&](const Value *value) {
    const auto *other = dyn_cast<Instruction>(value);
    return other && other->isSameOperationAs(first);
  };
  if (!depth || !isa_and_present<CastInst, BinaryOperator, GetElementPtrInst>(first) ||
      !first->getType()->isIntOrPtrTy() || first->isIntDivRem() || !all_of(values, isLikeFirst))
    return false;
  return all_of(seq(first->getNumOperands()), [&](unsigned index) {
    return areEqual(
        map_to_vector(values, [&](Value *each) { return cast<User>(each)->getOperand(index); }),
        depth - 1);
  });
}

static Value *emitOnce(IRBuilder<> &builder, ArrayRef<Value *> values) {
  if (all_equal(values))
    return values.front();
  Instruction *copy = cast<Instruction>(values.front())->clone();
  for (const Value *each : values)
    copy->andIRFlags(each);
  for (Use &operand : copy->operands())
    operand = emitOnce(builder, map_to_vector(values, [&](Value *each) {
                         return cast<User>(each)->getOperand(operand.getOperandNo());
                       }));
  return builder.Insert(copy);
}

void mergeEqualPhis(Region &region) {
  for (Instruction *instruction : reachableInstructions(region.function())) {
    auto *phi = dyn_cast<PHINode>(instruction);
    if (!phi)
      continue;
    // A value that every edge uses is available on all of them, and so at the phi.
    const SmallVector<Value *> incoming(phi->incoming_values());
    if (all_equal(incoming) || !areEqual(incoming))
      continue;
    IRBuilder<> builder(phi->getParent(), phi->getParent()->getFirstInsertionPt());
    replaceAndErase(*phi, emitOnce(builder, incoming));
  }
}

} // namespace cucc::codegen
