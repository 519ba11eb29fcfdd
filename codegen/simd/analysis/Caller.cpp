#include "codegen/simd/analysis/Caller.h"

#include "codegen/simd/analysis/Divergence.h"
#include "codegen/simd/analysis/Form.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

using namespace llvm;

namespace cucc::codegen {

bool isControl(const Value *pointer, StringRef role) {
  const auto *parameter = dyn_cast<Argument>(getUnderlyingObject(pointer));
  return parameter && parameter->hasAttribute(role);
}

/// `budget` bounds the size of the expression as a tree, which is how it is evaluated.
static bool isKnownWithin(const Value *value, int &budget) {
  if (const auto *parameter = dyn_cast<Argument>(value))
    return parameter->getArgNo() != 0;
  const auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction)
    return true;
  // The caller also computes what the region would have skipped.
  bool harmless = isPure(*instruction) && isSafeToSpeculativelyExecute(instruction);
  if (const auto *load = dyn_cast<LoadInst>(value))
    harmless = ((isControl(load->getPointerOperand(), kControlIn) ||
                 isControl(load->getPointerOperand(), kInPlaceAttribute)) &&
                isa<Argument>(load->getPointerOperand()->stripInBoundsConstantOffsets()));
  --budget;
  return harmless && budget >= 0 && all_of(instruction->operands(), [&](const Value *operand) {
           return isKnownWithin(operand, budget);
         });
}

bool isKnownToCaller(const Value *value) {
  int budget = 32;
  return isKnownWithin(value, budget);
}

Value *evaluateInCaller(IRBuilder<> &builder, Value *value, ArrayRef<Value *> arguments) {
  if (const auto *parameter = dyn_cast<Argument>(value))
    return arguments[parameter->getArgNo()];
  const auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction)
    return value;
  Instruction *copy = instruction->clone();
  for (Use &operand : copy->operands())
    operand.set(evaluateInCaller(builder, operand, arguments));
  copy->dropPoisonGeneratingAnnotations();
  return builder.Insert(copy);
}

void callInsteadIf(CallInst &call, Value *condition, Function &other) {
  Instruction *then = nullptr, *otherwise = nullptr;
  SplitBlockAndInsertIfThenElse(IRBuilder<>(&call).CreateFreeze(condition), &call, &then,
                                &otherwise, MDBuilder(call.getContext()).createBranchWeights(7, 1));
  auto *otherCall = cast<CallInst>(call.clone());
  otherCall->setCalledFunction(&other);
  otherCall->insertBefore(then->getIterator());
  call.moveBefore(otherwise->getIterator());
}

} // namespace cucc::codegen
