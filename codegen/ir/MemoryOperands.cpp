#include "codegen/ir/MemoryOperands.h"

#include "codegen/ir/Primitives.h"

#include <llvm/ADT/TypeSwitch.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

using namespace llvm;

namespace cucc::codegen {

SmallVector<MemoryOperand, 2> memoryOperandsOf(Instruction &instruction) {
  SmallVector<MemoryOperand, 2> operands;
  const auto add = [&](unsigned index, Value *bytes, MaybeAlign declared, bool reads, bool writes) {
    operands.push_back({&instruction.getOperandUse(index), bytes,
                        std::min(declared.valueOrOne().value(), kWidestAccess), reads, writes});
  };
  const auto sizeOf = [&](const Value *value) {
    return ConstantInt::get(Type::getInt64Ty(instruction.getContext()),
                            instruction.getDataLayout().getTypeStoreSize(value->getType()));
  };
  if (auto *load = dyn_cast<LoadInst>(&instruction))
    add(0, sizeOf(load), load->getAlign(), true, false);
  else if (auto *store = dyn_cast<StoreInst>(&instruction))
    add(1, sizeOf(store->getValueOperand()), store->getAlign(), false, true);
  else if (auto *update = dyn_cast<AtomicRMWInst>(&instruction))
    add(0, sizeOf(update), update->getAlign(), true, true);
  else if (auto *swap = dyn_cast<AtomicCmpXchgInst>(&instruction))
    add(0, sizeOf(swap->getNewValOperand()), swap->getAlign(), true, true);
  else if (auto *intrinsic = dyn_cast<MemIntrinsic>(&instruction))
    add(0, intrinsic->getLength(), intrinsic->getDestAlign(), false, true);
  if (auto *copy = dyn_cast<MemTransferInst>(&instruction))
    add(1, copy->getLength(), copy->getSourceAlign(), true, false);
  return operands;
}

AtomicOrdering orderingOf(const Instruction &access) {
  return TypeSwitch<const Instruction *, AtomicOrdering>(&access)
      .Case<LoadInst, StoreInst, AtomicRMWInst>([](auto *each) { return each->getOrdering(); })
      .Case([](const AtomicCmpXchgInst *swap) { return swap->getSuccessOrdering(); })
      .Default(AtomicOrdering::NotAtomic);
}

Value *pointerOf(const Instruction &access) {
  return isa<LoadInst, StoreInst, AtomicRMWInst, AtomicCmpXchgInst>(access)
             ? access.getOperand(isa<StoreInst>(access) ? 1 : 0)
             : nullptr;
}

int64_t bytesOf(const Instruction &access) {
  return access.getDataLayout().getTypeStoreSize(getLoadStoreType(&access));
}

const AllocaInst *localOf(const Instruction &access) {
  const Value *pointer = getLoadStorePointerOperand(&access);
  return pointer ? dyn_cast<AllocaInst>(getUnderlyingObject(pointer)) : nullptr;
}

bool mayActOutsideBlock(Instruction &instruction) {
  const auto operands = memoryOperandsOf(instruction);
  if (const auto *call = dyn_cast<CallInst>(&instruction); call && operands.empty()) {
    const auto *intrinsic = dyn_cast<IntrinsicInst>(call);
    const bool isHint = intrinsic && (intrinsic->isAssumeLikeIntrinsic() ||
                                      intrinsic->getIntrinsicID() == Intrinsic::prefetch);
    return isOpaque(primitiveOf(call)) && call->mayWriteToMemory() && !call->doesNotReturn() &&
           !isHint;
  }
  return any_of(operands, [](const MemoryOperand &operand) {
    return operand.writes && !isa<AllocaInst>(getUnderlyingObject(*operand.pointer, 0)) &&
           !isBlockPrivate(*operand.pointer);
  });
}

} // namespace cucc::codegen
