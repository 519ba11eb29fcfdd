#include "codegen/simd/analysis/Form.h"

#include "codegen/ir/CallGraphEffects.h"
#include "codegen/ir/Primitives.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace cucc::codegen {

SmallVector<Function *> threadFunctions(Module &module) {
  return to_vector(make_filter_range(make_pointer_range(module), [](Function *function) {
    return function->hasFnAttribute(kRanksAttribute);
  }));
}

bool needsWholeWarps(const Function &function) {
  return any_of(instructions(function), [](const Instruction &instruction) {
    const Primitive primitive = primitiveOf(&instruction);
    return isCollective(primitive) || isNamedBarrier(primitive) ||
           (ownEffects(instruction) & kNeedsLockStep);
  });
}

GlobalVariable *createScratch(Module &module, Type *type, const Twine &name, Align alignment) {
  auto *variable =
      new GlobalVariable(module, type, false, GlobalValue::ExternalLinkage, nullptr, name);
  variable->setAlignment(alignment);
  variable->addAttribute(kSpaceAttribute, "scratch");
  return variable;
}

GlobalVariable *createThreadArray(Function &thread, Type *type, const Twine &name) {
  return createScratch(*thread.getParent(),
                       ArrayType::get(type, alignTo(rankCount(thread), kMaxGangWidth)), name);
}

Value *threadElement(IRBuilder<> &builder, GlobalVariable *array) {
  Value *rank = rankOf(*builder.GetInsertBlock()->getParent());
  return builder.CreateInBoundsGEP(array->getValueType()->getArrayElementType(), array,
                                   builder.CreateZExt(rank, builder.getInt64Ty()));
}

Intrinsic::ID combinerOf(const AtomicRMWInst &update) {
  switch (update.getOperation()) {
  case AtomicRMWInst::Add:
  case AtomicRMWInst::Sub:
    return Intrinsic::vector_reduce_add;
  case AtomicRMWInst::And:
    return Intrinsic::vector_reduce_and;
  case AtomicRMWInst::Or:
    return Intrinsic::vector_reduce_or;
  case AtomicRMWInst::Xor:
    return Intrinsic::vector_reduce_xor;
  case AtomicRMWInst::Max:
    return Intrinsic::vector_reduce_smax;
  case AtomicRMWInst::Min:
    return Intrinsic::vector_reduce_smin;
  case AtomicRMWInst::UMax:
    return Intrinsic::vector_reduce_umax;
  case AtomicRMWInst::UMin:
    return Intrinsic::vector_reduce_umin;
  default:
    return Intrinsic::not_intrinsic;
  }
}

bool gathersWarp(const Instruction &instruction) {
  const Primitive primitive = primitiveOf(&instruction);
  const auto *mask =
      isCollective(primitive) ? dyn_cast<Constant>(instruction.getOperand(0)) : nullptr;
  return isBlockBarrier(primitive) || (mask && mask->isAllOnesValue());
}

bool isPrefetch(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return call && call->getIntrinsicID() == Intrinsic::prefetch;
}

bool isElementwise(const CallInst &call) {
  const Function *callee = call.getCalledFunction();
  return callee && (isTriviallyVectorizable(callee->getIntrinsicID()) ||
                    isa<WithOverflowInst>(call) || callee->getName().starts_with(kSleefPrefix));
}

} // namespace cucc::codegen
