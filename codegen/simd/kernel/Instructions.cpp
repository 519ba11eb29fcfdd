#include "codegen/simd/kernel/Instructions.h"

#include "codegen/ir/CallGraphEffects.h"
#include "codegen/library/LinkDeviceLibrary.h"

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
  return callee && (isTriviallyVectorizable(callee->getIntrinsicID()) ||
                    isa<WithOverflowInst>(call) || callee->getName().starts_with(kSleefPrefix));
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

void walkForward(Instruction &start, function_ref<bool(Instruction &)> visit) {
  SmallVector<Instruction *> pending{&start};
  SmallPtrSet<BasicBlock *, 16> seen;
  while (!pending.empty())
    for (Instruction *next = pending.pop_back_val(); next && visit(*next);
         next = next->getNextNode())
      if (next->isTerminator())
        for (BasicBlock *successor : successors(next))
          if (seen.insert(successor).second)
            pending.push_back(&successor->front());
}

bool needsWholeWarps(const Function &function) {
  return any_of(instructions(function), [](const Instruction &instruction) {
    const Primitive primitive = primitiveOf(&instruction);
    return isCollective(primitive) || isNamedBarrier(primitive) ||
           (ownEffects(instruction) & kNeedsLockStep);
  });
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

} // namespace cucc::codegen
