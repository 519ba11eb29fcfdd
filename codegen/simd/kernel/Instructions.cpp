#include "codegen/simd/kernel/Instructions.h"

#include "codegen/ir/CallGraphEffects.h"
#include "codegen/library/LinkDeviceLibrary.h"
#include "codegen/simd/kernel/SimdKernel.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace cucc::codegen {

bool isPure(const Instruction &instruction) {
  if (const auto *call = dyn_cast<CallInst>(&instruction))
    return isElementwise(*call) || call->getIntrinsicID() == Intrinsic::expect;
  return !instruction.mayReadOrWriteMemory() && !instruction.isTerminator() &&
         !isa<PHINode, AllocaInst>(instruction);
}

bool isElementwise(const CallInst &call) {
  const Function *callee = call.getCalledFunction();
  return callee &&
         (isTriviallyVectorizable(callee->getIntrinsicID()) || isa<WithOverflowInst>(call) ||
          callee->getName().starts_with(kSleefPrefix) || callee->hasFnAttribute(kRoutineAttribute));
}

bool isPrefetch(const Instruction &instruction) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  return call && call->getIntrinsicID() == Intrinsic::prefetch;
}

bool spinsOnMemory(const Instruction &instruction) {
  return isSpin(primitiveOf(&instruction)) &&
         !cast<CallInst>(instruction).hasFnAttr(kAtBarrierAttribute);
}

bool reconvergesBlock(const Instruction &instruction) {
  return isBlockBarrier(primitiveOf(&instruction));
}

bool reconvergesWarp(const Instruction &instruction) {
  const Primitive primitive = primitiveOf(&instruction);
  const auto *mask =
      isCollective(primitive) ? dyn_cast<Constant>(instruction.getOperand(0)) : nullptr;
  return isBlockBarrier(primitive) || (mask && mask->isAllOnesValue());
}

bool hasBarrier(const BasicBlock *block) { return any_of(*block, reconvergesBlock); }

bool needsWholeWarps(const Function &function) {
  return any_of(instructions(function), [](const Instruction &instruction) {
    const Primitive primitive = primitiveOf(&instruction);
    return isCollective(primitive) || isNamedBarrier(primitive) ||
           (ownEffects(instruction) & kNeedsLockStep);
  });
}

Intrinsic::ID combinerOf(const AtomicRMWInst &update) {
  static const DenseMap<unsigned, Intrinsic::ID> kCombiners = {
      {AtomicRMWInst::Add, Intrinsic::vector_reduce_add},
      {AtomicRMWInst::Sub, Intrinsic::vector_reduce_add},
      {AtomicRMWInst::And, Intrinsic::vector_reduce_and},
      {AtomicRMWInst::Or, Intrinsic::vector_reduce_or},
      {AtomicRMWInst::Xor, Intrinsic::vector_reduce_xor},
      {AtomicRMWInst::Max, Intrinsic::vector_reduce_smax},
      {AtomicRMWInst::Min, Intrinsic::vector_reduce_smin},
      {AtomicRMWInst::UMax, Intrinsic::vector_reduce_umax},
      {AtomicRMWInst::UMin, Intrinsic::vector_reduce_umin}};
  return kCombiners.lookup_or(update.getOperation(), Intrinsic::not_intrinsic);
}

} // namespace cucc::codegen
