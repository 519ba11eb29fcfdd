// An atomic update costs the CPU as much as a whole vector of other work. So lanes that update the
// same address share a single update, and get the results that they would have in lane order.

#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/widen/LaneLoop.h"
#include "codegen/simd/widen/Routines.h"
#include "codegen/simd/widen/WidenInstruction.h"

#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Gives each lane the sum of the lanes before it.
Value *exclusiveSums(Gang &gang, Value *terms) {
  Value *sums = terms;
  for (unsigned distance = 1; distance < gang.width; distance *= 2)
    sums = gang.builder.CreateAdd(sums, gang.shuffle(sums, [&](unsigned lane) {
      return lane >= distance ? lane - distance : gang.width;
    }));
  return gang.builder.CreateSub(sums, terms);
}

/// Combines the lanes' operands by `reduction`, and makes one update. The result of `update` may
/// have uses only if the reduction is an addition.
Value *updateWithReduction(Gang &gang, AtomicRMWInst &update, Intrinsic::ID reduction) {
  IRBuilder<> &builder = gang.builder;
  Value *identity = getReductionIdentity(reduction, update.getType(), FastMathFlags());
  Value *terms = gang.blend(gang.mask, gang.wide(update.getValOperand()), gang.splat(identity));
  Value *old =
      builder.CreateAtomicRMW(update.getOperation(), gang.mapped(update.getPointerOperand()),
                              builder.CreateUnaryIntrinsic(reduction, terms), update.getAlign(),
                              update.getOrdering(), update.getSyncScopeID());
  if (update.use_empty())
    return nullptr;
  Value *olds = gang.splat(old);
  return buildAtomicRMWValue(update.getOperation(), builder, olds, exclusiveSums(gang, terms));
}

/// Applies the lanes' updates to a copy, in order, and swaps the result in. Floating-point values
/// thus round as they would with an update for each lane.
Value *updateCopyAndSwap(Gang &gang, AtomicRMWInst &update) {
  IRBuilder<> &builder = gang.builder;
  Type *type = update.getType(), *word = builder.getIntNTy(gang.layout.getTypeSizeInBits(type));
  Value *pointer = gang.mapped(update.getPointerOperand()), *results = nullptr;
  AllocaInst *copy = gang.variable(type);
  auto apply = [&](ArrayRef<Value *> operands) {
    Value *before = gang.read(copy);
    builder.CreateStore(buildAtomicRMWValue(update.getOperation(), builder, before, operands[0]),
                        copy);
    return before;
  };
  gang.emitLoop("attempt", [&] {
    LoadInst *old = builder.CreateAlignedLoad(word, pointer, update.getAlign());
    old->setAtomic(AtomicOrdering::Monotonic);
    builder.CreateStore(builder.CreateBitOrPointerCast(old, type), copy);
    results = forEachLane(gang, update.getValOperand(),
                          update.use_empty() ? builder.getVoidTy() : type, apply);
    Value *swap = builder.CreateAtomicCmpXchg(
        pointer, old, builder.CreateBitOrPointerCast(gang.read(copy), word), update.getAlign(),
        update.getOrdering(), AtomicOrdering::Monotonic, update.getSyncScopeID());
    return builder.CreateNot(builder.CreateExtractValue(swap, 1));
  });
  return results;
}

/// A lane that expects another value than the one in memory fails, and needs only to read it. So in
/// a loop that retries, or at a lock, each round costs one swap and not one for each lane.
Value *swapInLaneOrder(Gang &gang, AtomicCmpXchgInst &model, Value *pointer, Value *expected,
                       Value *desired) {
  IRBuilder<> &builder = gang.builder;
  Type *type = model.getCompareOperand()->getType();
  AllocaInst *olds = gang.variable(expected->getType()),
             *pending = gang.variable(builder.getIntNTy(gang.width));
  const auto give = [&](Value *bits, Value *old) {
    builder.CreateStore(gang.blend(builder.CreateBitCast(bits, gang.mask->getType()),
                                   gang.splat(old), gang.read(olds)),
                        olds);
  };
  builder.CreateStore(Constant::getNullValue(expected->getType()), olds);
  builder.CreateStore(gang.bits(gang.mask), pending);
  gang.emitLoop("swap", [&] {
    LoadInst *seen = builder.CreateAlignedLoad(type, pointer, model.getAlign(), model.isVolatile());
    seen->setAtomic(model.getFailureOrdering(), model.getSyncScopeID());
    Value *lanes = gang.read(pending);
    give(lanes, seen);
    Value *matches =
        builder.CreateAnd(lanes, gang.bits(builder.CreateICmpEQ(expected, gang.splat(seen))));
    // The lanes after the first that matches must look again.
    Value *negated = builder.CreateNeg(matches);
    Value *later = builder.CreateAnd(lanes, builder.CreateXor(matches, negated));
    builder.CreateStore(later, pending);
    gang.emitIf(builder.CreateIsNotNull(matches), [&] {
      Value *lane = builder.CreateBinaryIntrinsic(Intrinsic::cttz, matches, builder.getTrue());
      Value *value =
          gang.extractViaMemory(desired, builder.CreateZExtOrTrunc(lane, builder.getInt32Ty()))
              .front();
      AtomicCmpXchgInst *swap = builder.CreateAtomicCmpXchg(
          pointer, seen, value, model.getAlign(), model.getSuccessOrdering(),
          model.getFailureOrdering(), model.getSyncScopeID());
      swap->setVolatile(model.isVolatile());
      give(builder.CreateAnd(matches, negated), builder.CreateExtractValue(swap, 0));
    });
    return builder.CreateIsNotNull(later);
  });
  return gang.read(olds);
}

} // namespace

Value *widenCompareAndSwap(Gang &gang, AtomicCmpXchgInst &swap) {
  IRBuilder<> &builder = gang.builder;
  Value *pointer = gang.mapped(swap.getPointerOperand()),
        *expected = builder.CreateFreeze(gang.wide(swap.getCompareOperand())),
        *desired = gang.wide(swap.getNewValOperand());
  const auto emit = [&](ArrayRef<Value *> operands) {
    return Values{swapInLaneOrder(gang, swap, operands[0], operands[1], operands[2])};
  };
  const Routine routine{operationOf(swap)};
  Value *olds =
      (routine.name.empty() ? emit({pointer, expected, desired})
                            : callRoutine(gang, routine, {pointer, expected, desired}, emit))
          .front();
  const std::array results{olds, builder.CreateICmpEQ(olds, expected)};
  return makeFromParts(builder, gang.wideType(swap.getType()),
                       [&](unsigned index) { return results[index]; });
}

Value *widenAtomicUpdate(Gang &gang, AtomicRMWInst &update) {
  const Intrinsic::ID reduction = combinerOf(update);
  if (reduction == Intrinsic::vector_reduce_add ||
      (reduction != Intrinsic::not_intrinsic && update.use_empty()))
    return updateWithReduction(gang, update, reduction);
  return updateCopyAndSwap(gang, update);
}

} // namespace cucc::codegen
