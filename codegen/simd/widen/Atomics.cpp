// An atomic update costs the CPU as much as a whole vector of other work, and lanes often update
// the same counter. They then make one update between them, with the results that they would have
// had in lane order.

#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/widen/Gang.h"

#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// For each lane, the sum of those before it.
Value *exclusiveSums(Gang &gang, Value *terms) {
  Value *sums = terms, *zero = Constant::getNullValue(terms->getType());
  for (unsigned distance = 1; distance < gang.width; distance *= 2) {
    const auto earlier = map_to_vector(seq(gang.width), [&](unsigned lane) {
      return int(lane >= distance ? lane - distance : gang.width);
    });
    sums = gang.builder.CreateAdd(sums, gang.builder.CreateShuffleVector(sums, zero, earlier));
  }
  return gang.builder.CreateSub(sums, terms);
}

Value *updateOnce(Gang &gang, AtomicRMWInst &update, Intrinsic::ID reduction) {
  IRBuilder<> &builder = gang.builder;
  Value *identity = getReductionIdentity(reduction, update.getType(), FastMathFlags());
  Value *terms = gang.select(gang.mask, gang.wide(update.getValOperand()), gang.splat(identity));
  Value *old = builder.CreateAtomicRMW(
      update.getOperation(), gang.uniform(update.getPointerOperand()),
      builder.CreateUnaryIntrinsic(reduction, terms), update.getAlign(), update.getOrdering());
  if (update.use_empty())
    return nullptr;
  Value *olds = gang.splat(old);
  return buildAtomicRMWValue(update.getOperation(), builder, olds, exclusiveSums(gang, terms));
}

/// Applies the lanes' updates to a copy, in order, and swaps the result in. Floats round as they
/// would have one by one.
Value *updateCopy(Gang &gang, AtomicRMWInst &update) {
  IRBuilder<> &builder = gang.builder;
  Type *type = update.getType(), *word = builder.getIntNTy(gang.layout.getTypeSizeInBits(type));
  Value *pointer = gang.uniform(update.getPointerOperand());
  AllocaInst *copy = gang.variable(type);
  BasicBlock *attempt = gang.newBlock("attempt"), *done = gang.newBlock("swapped");
  builder.CreateBr(attempt);
  gang.continueIn(attempt);
  LoadInst *old = builder.CreateAlignedLoad(word, pointer, update.getAlign());
  old->setAtomic(AtomicOrdering::Monotonic);
  builder.CreateStore(builder.CreateBitOrPointerCast(old, type), copy);
  Value *results = gang.forEachLane(
      gang.perLane(update.getValOperand()), update.use_empty() ? builder.getVoidTy() : type,
      [&](ArrayRef<Value *> operand) {
        Value *before = builder.CreateLoad(type, copy);
        builder.CreateStore(buildAtomicRMWValue(update.getOperation(), builder, before, operand[0]),
                            copy);
        return before;
      });
  Value *swap = builder.CreateAtomicCmpXchg(
      pointer, old, builder.CreateBitOrPointerCast(builder.CreateLoad(type, copy), word),
      update.getAlign(), update.getOrdering(), AtomicOrdering::Monotonic);
  builder.CreateCondBr(builder.CreateExtractValue(swap, 1), done, attempt);
  gang.continueIn(done);
  return results;
}

} // namespace

Value *widenAtomicUpdate(Gang &gang, AtomicRMWInst &update) {
  if (!gang.isUniform(update.getPointerOperand()))
    return replicate(gang, update);
  const Intrinsic::ID reduction = combinerOf(update);
  if (reduction == Intrinsic::vector_reduce_add ||
      (reduction != Intrinsic::not_intrinsic && update.use_empty()))
    return updateOnce(gang, update, reduction);
  return updateCopy(gang, update);
}

} // namespace cucc::codegen
