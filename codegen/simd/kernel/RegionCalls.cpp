#include "codegen/simd/kernel/RegionCalls.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace cucc::codegen {

static Value *recompute(IRBuilder<> &builder, Value *value,
                        function_ref<Value *(Value *)> substitute,
                        SmallDenseMap<Value *, Value *> &copies) {
  if (Value *known = copies.lookup(value))
    return known;
  if (Value *replacement = substitute(value))
    return copies[value] = replacement;
  const auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction)
    return value;
  Instruction *copy = instruction->clone();
  for (Use &operand : copy->operands())
    operand.set(recompute(builder, operand, substitute, copies));
  copy->dropPoisonGeneratingAnnotations();
  return copies[value] = builder.Insert(copy);
}

Value *recompute(IRBuilder<> &builder, Value *value, function_ref<Value *(Value *)> substitute) {
  SmallDenseMap<Value *, Value *> copies;
  return recompute(builder, value, substitute, copies);
}

Value *evaluateInCaller(IRBuilder<> &builder, const Region &region, Value *value, Value *rank) {
  return recompute(builder, value, [&](Value *part) -> Value * {
    if (rank && part == region.rank())
      return rank;
    const auto *parameter = dyn_cast<Argument>(part);
    return parameter ? region.call().getArgOperand(parameter->getArgNo()) : nullptr;
  });
}

void callInsteadIf(const Region &region, Value *condition, const Region &variant) {
  CallInst &call = region.call();
  Instruction *then = nullptr, *otherwise = nullptr;
  SplitBlockAndInsertIfThenElse(IRBuilder<>(&call).CreateFreeze(condition), &call, &then,
                                &otherwise, MDBuilder(call.getContext()).createBranchWeights(7, 1));
  auto *variantCall = cast<CallInst>(call.clone());
  variantCall->setCalledFunction(&variant.function());
  variantCall->insertBefore(then->getIterator());
  call.moveBefore(otherwise->getIterator());
}

} // namespace cucc::codegen
