// Blocks often end by adding their counts to the same few global words, and cores then contend for
// those cache lines. Such an update can go to a private word instead, and be applied once for the
// whole batch:
//
//   for each block      =>      for each block { sum += x; }
//     atomicAdd(p, x);          atomicAdd(p, sum);
//
// Deferring is correct if the thread ignores the result, names the same address in every block, and
// no thread of its block does anything afterwards that could see the update. To all other blocks,
// the updating block merely appears slow. Only integers qualify, since combining floating-point
// values first would round them differently.

#include "codegen/simd/optimise/DeferAtomics.h"

#include "codegen/ir/Editing.h"
#include "codegen/simd/analysis/Dependence.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/kernel/RegionCalls.h"
#include "codegen/simd/kernel/Scratch.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

bool isCandidate(const Region &thread, const AtomicRMWInst *update) {
  return update->use_empty() && !update->isVolatile() &&
         update->getOrdering() == AtomicOrdering::Monotonic && combinerOf(*update) &&
         !isBlockPrivate(update->getPointerOperand()) &&
         Dependence(thread, update->getPointerOperand())
             .isOnlyOn(Dependence::kRank | Dependence::kLaunch);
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
  const Value *object = getUnderlyingObject(pointer);
  const auto *parameter = dyn_cast<Argument>(object);
  if (isBlockPrivate(pointer) || isa<AllocaInst>(object) ||
      (parameter && parameter->hasAttribute(kInPlaceAttribute)))
    return false;
  // Any other access is harmless only if fix-arguments has put it in another buffer.
  const MDNode *buffer = update.getMetadata(LLVMContext::MD_alias_scope);
  const MDNode *notIn = later.getMetadata(LLVMContext::MD_noalias);
  return later.isAtomic() || later.isVolatile() || !buffer || !notIn ||
         none_of(buffer->operands(),
                 [&](const Metadata *scope) { return is_contained(notIn->operands(), scope); });
}

/// Whether no thread of the block can observe `update` afterwards. When the updating thread exits,
/// it releases any barrier at which other threads wait. So the code after a barrier counts too,
/// unless the updating thread has certainly passed that barrier for the last time.
bool isUnobserved(AtomicRMWInst &update, const DominatorTree &dominators, const LoopInfo &loops) {
  auto mayFollowUpdate = [&](const Instruction &barrier) {
    return (reconvergesBlock(barrier) || primitiveOf(&barrier) == Primitive::SyncWarp) &&
           (!dominators.dominates(&barrier, &update) || loops.getLoopFor(barrier.getParent()));
  };
  auto observes = [&](const Instruction &later) { return mayObserve(later, update); };
  return none_of(instructions(*update.getFunction()), [&](Instruction &start) {
    return (&start == &update || mayFollowUpdate(start)) && reaches(start.getNextNode(), observes);
  });
}

/// Adds an empty region that the entry calls at the end of `place`, once for the whole batch.
Region &addOncePerBatch(SimdKernel &kernel, const Region &thread, BasicBlock &place,
                        const Twine &name) {
  const Function &model = thread.function();
  Function *function =
      Function::Create(model.getFunctionType(), model.getLinkage(), name, kernel.module());
  function->setAttributes(model.getAttributes());
  ReturnInst::Create(model.getContext(), BasicBlock::Create(model.getContext(), "start", function));
  SmallVector<Value *> arguments(thread.call().args());
  IRBuilder<> builder(place.getTerminator());
  arguments[thread.parameter(Role::BlockX)->getArgNo()] = builder.getInt32(0);
  builder.CreateCall(function, arguments);
  return kernel.addLike(thread, *function);
}

void defer(AtomicRMWInst &update, const Region &thread, const Region &begin, const Region &end) {
  Type *type = update.getType();
  GlobalVariable *pending = createThreadArray(thread, type, "pending");
  Value *identity = getReductionIdentity(combinerOf(update), type, FastMathFlags());
  IRBuilder<> builder(begin.function().back().getTerminator());
  builder.CreateStore(identity, threadElement(builder, begin, pending));

  builder.SetInsertPoint(end.function().back().getTerminator());
  Value *total = builder.CreateLoad(type, threadElement(builder, end, pending));
  enterIf(builder, builder.CreateICmpNE(total, identity));
  // For `sub` the private word holds the negated sum, so it is applied with `add`.
  const auto operation =
      update.getOperation() == AtomicRMWInst::Sub ? AtomicRMWInst::Add : update.getOperation();
  Value *address = recompute(builder, update.getPointerOperand(), [&](Value *part) {
    const auto *parameter = dyn_cast<Argument>(part);
    return parameter ? end.function().getArg(parameter->getArgNo()) : nullptr;
  });
  builder.CreateAtomicRMW(operation, address, total, update.getAlign(), update.getOrdering());

  builder.SetInsertPoint(&update);
  update.setOperand(AtomicRMWInst::getPointerOperandIndex(),
                    threadElement(builder, thread, pending));
  update.setAAMetadata(AAMDNodes());
  lowerAtomicRMWInst(&update);
}

} // namespace

void deferAtomics(SimdKernel &kernel) {
  // A block that waits might be waiting for an update that another block has deferred.
  if (hasSpins(kernel.module()))
    return;
  const Region &thread = kernel.onlyRegion();
  const DominatorTree dominators(thread.function());
  const LoopInfo loops(dominators);
  SmallVector<AtomicRMWInst *> updates;
  for (AtomicRMWInst *update : instructionsOf<AtomicRMWInst>(thread.function()))
    if (isCandidate(thread, update) && isUnobserved(*update, dominators, loops))
      updates.push_back(update);
  if (updates.empty())
    return;
  BasicBlock &exit = *find_if(kernel.entry(), [](BasicBlock &block) { return succ_empty(&block); });
  const Region &begin = addOncePerBatch(kernel, thread, kernel.entry().front(), "begin_batch");
  const Region &end = addOncePerBatch(kernel, thread, exit, "end_batch");
  for (AtomicRMWInst *update : updates)
    defer(*update, thread, begin, end);
}

} // namespace cucc::codegen
