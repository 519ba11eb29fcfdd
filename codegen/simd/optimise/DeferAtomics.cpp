// Blocks often end by adding their counts to the same few global words, and cores then take turns
// with those cache lines. If a thread ignores the result, names the same address in every block,
// and no thread of its block does anything afterwards that could see it, its updates can go to a
// private word instead, which is applied once when the batch of blocks is done. To every other
// block, this one was merely slow.
//
// Only integers qualify: combining floats first would round them differently.

#include "codegen/simd/optimise/DeferAtomics.h"

#include "codegen/simd/analysis/Caller.h"
#include "codegen/simd/analysis/Divergence.h"
#include "codegen/simd/analysis/Form.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

bool isSameInEveryBlock(const Value *value, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 6;
  if (const auto *parameter = dyn_cast<Argument>(value))
    return parameter->getArgNo() - kBlockIndexParameter >= 3;
  const auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction)
    return true;
  const bool computable =
      isKnownToCaller(value) || (isPure(*instruction) && isSafeToSpeculativelyExecute(instruction));
  return computable && depth < kMaxDepth &&
         all_of(
             instruction->operands(),
             [&](const Value *operand) { return isSameInEveryBlock(operand, depth + 1); });
}

bool isCandidate(const Instruction &instruction) {
  const auto *update = dyn_cast<AtomicRMWInst>(&instruction);
  return update && update->use_empty() && !update->isVolatile() &&
         update->getOrdering() == AtomicOrdering::Monotonic && combinerOf(*update) &&
         !isBlockPrivate(update->getPointerOperand()) &&
         isSameInEveryBlock(update->getPointerOperand());
}

bool mayObserve(const Instruction &later, const AtomicRMWInst &update) {
  if (!later.mayReadOrWriteMemory() || isAssumeLikeIntrinsic(&later))
    return false;
  const auto *other = dyn_cast<AtomicRMWInst>(&later);
  if (other && other->use_empty() && other->getOperation() == update.getOperation() &&
      other->getType() == update.getType() && other->getOrdering() == AtomicOrdering::Monotonic)
    return false;
  const Value *pointer = other ? other->getPointerOperand() : getLoadStorePointerOperand(&later);
  if (!pointer)
    return true;
  if (isBlockPrivate(pointer) || isa<AllocaInst>(getUnderlyingObject(pointer)) ||
      isControl(pointer, kInPlaceAttribute))
    return false;
  const MDNode *buffer = update.getMetadata(LLVMContext::MD_alias_scope);
  const MDNode *notIn = later.getMetadata(LLVMContext::MD_noalias);
  return later.isAtomic() || later.isVolatile() || !buffer || !notIn ||
         none_of(buffer->operands(),
                 [&](const Metadata *scope) { return is_contained(notIn->operands(), scope); });
}

/// A thread that exits releases the barriers at which others wait for it, so what they do next is
/// ordered after its update. Barriers that it has surely passed for the last time are not such.
bool isUnobserved(const AtomicRMWInst &update, const DominatorTree &dominators,
                  const LoopInfo &loops) {
  auto observes = [&](const Instruction &later) { return mayObserve(later, update); };
  df_iterator_default_set<const BasicBlock *> seen;
  auto isObservedAfter = [&](const Instruction &start) {
    const BasicBlock *home = start.getParent();
    return any_of(make_range(std::next(start.getIterator()), home->end()), observes) ||
           any_of(successors(home), [&](const BasicBlock *next) {
             return any_of(depth_first_ext(next, seen),
                           [&](const BasicBlock *block) { return any_of(*block, observes); });
           });
  };
  auto mayWaitForUpdate = [&](const Instruction &barrier) {
    const Primitive primitive = primitiveOf(&barrier);
    return (isBlockBarrier(primitive) || primitive == Primitive::SyncWarp) &&
           (!dominators.dominates(&barrier, &update) || loops.getLoopFor(barrier.getParent()));
  };
  return !isObservedAfter(update) &&
         none_of(make_filter_range(instructions(*update.getFunction()), mayWaitForUpdate),
                 isObservedAfter);
}

/// A thread function that the entry calls at `place`, once for the batch.
Function *createOncePerBatch(CallInst &perBlock, Instruction *place, const Twine &name) {
  Function &thread = *perBlock.getCalledFunction();
  Function *function =
      Function::Create(thread.getFunctionType(), thread.getLinkage(), name, thread.getParent());
  function->setAttributes(thread.getAttributes());
  ReturnInst::Create(thread.getContext(),
                     BasicBlock::Create(thread.getContext(), "start", function));
  SmallVector<Value *> arguments(perBlock.args());
  IRBuilder<> builder(place);
  arguments[kBlockIndexParameter] = builder.getInt32(0);
  builder.CreateCall(function, arguments);
  return function;
}

void defer(AtomicRMWInst &update, Function &begin, Function &end) {
  Type *type = update.getType();
  GlobalVariable *pending = createThreadArray(*update.getFunction(), type, "pending");
  Value *nothing = getReductionIdentity(combinerOf(update), type, FastMathFlags());
  IRBuilder<> builder(begin.back().getTerminator());
  builder.CreateStore(nothing, threadElement(builder, pending));

  builder.SetInsertPoint(end.back().getTerminator());
  Value *total = builder.CreateLoad(type, threadElement(builder, pending));
  builder.SetInsertPoint(SplitBlockAndInsertIfThen(builder.CreateICmpNE(total, nothing),
                                                   builder.GetInsertPoint(), false));
  // Subtracting from nothing has left the total negated.
  const auto operation =
      update.getOperation() == AtomicRMWInst::Sub ? AtomicRMWInst::Add : update.getOperation();
  Value *address = evaluateInCaller(builder, update.getPointerOperand(),
                                    SmallVector<Value *>(make_pointer_range(end.args())));
  builder.CreateAtomicRMW(operation, address, total, update.getAlign(), update.getOrdering());

  builder.SetInsertPoint(&update);
  update.setOperand(AtomicRMWInst::getPointerOperandIndex(), threadElement(builder, pending));
  update.setAAMetadata(AAMDNodes());
  lowerAtomicRMWInst(&update);
}

void deferIn(Function &thread) {
  SmallVector<AtomicRMWInst *> updates;
  const DominatorTree dominators(thread);
  const LoopInfo loops(dominators);
  for (Instruction &instruction : make_filter_range(instructions(thread), isCandidate))
    if (isUnobserved(cast<AtomicRMWInst>(instruction), dominators, loops))
      updates.push_back(cast<AtomicRMWInst>(&instruction));
  if (updates.empty())
    return;
  auto &perBlock = *cast<CallInst>(thread.user_back());
  Function &entry = *perBlock.getFunction();
  Function *begin = createOncePerBatch(perBlock, entry.front().getTerminator(), "begin_batch");
  Function *end = createOncePerBatch(
      perBlock,
      find_if(entry, [](BasicBlock &block) { return succ_empty(&block); })->getTerminator(),
      "end_batch");
  for (AtomicRMWInst *update : updates)
    defer(*update, *begin, *end);
}

} // namespace

void deferAtomics(Module &module) {
  // One block's wait could be for another's update.
  if (hasSpins(module))
    return;
  for (Function *thread : threadFunctions(module))
    deferIn(*thread);
}

} // namespace cucc::codegen
