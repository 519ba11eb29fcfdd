// Warp collectives, in gangs of exactly one warp. The lanes that a collective waits for are those
// of its mask that are on, so there is nothing to wait for.

#include "codegen/ir/Primitives.h"
#include "codegen/simd/widen/Gang.h"
#include "cucc/abi/primitives.h"

#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

Value *shuffle(Gang &gang, CallInst &call) {
  IRBuilder<> &builder = gang.builder;
  Value *value = call.getArgOperand(1), *lane = call.getArgOperand(2);
  auto asResult = [&](Value *scalar) {
    return gang.isUniform(&call) ? scalar : gang.splat(scalar);
  };
  if (gang.isUniform(value))
    return asResult(gang.uniform(value));
  Value *values = builder.CreateFreeze(gang.wide(value));
  if (gang.isUniform(lane))
    return asResult(builder.CreateExtractElement(
        values, builder.CreateAnd(gang.uniform(lane), gang.width - 1)));
  if (Constant *lanes = gang.rankValues.inEveryGang(lane, gang.width))
    return builder.CreateShuffleVector(values, map_to_vector(seq(gang.width), [&](unsigned index) {
                                         auto *source =
                                             cast<ConstantInt>(lanes->getAggregateElement(index));
                                         return int(source->getZExtValue() % gang.width);
                                       }));
  Value *lanes = builder.CreateAnd(builder.CreateFreeze(gang.wide(lane)), gang.width - 1);
  if (Value *permuted = gang.target.permute(builder, values, lanes))
    return permuted;
  return makeFromParts(builder, values->getType(), [&](unsigned index) {
    return builder.CreateExtractElement(values, builder.CreateExtractElement(lanes, index));
  });
}

/// Gives each lane that is on what `result` makes of the lanes that have the same key.
Value *forEachGroup(Gang &gang, Value *keys, function_ref<Value *(Value *members)> result) {
  IRBuilder<> &builder = gang.builder;
  Type *type = gang.wideType(builder.getInt32Ty());
  Value *on = gang.bits(gang.mask);
  BasicBlock *before = builder.GetInsertBlock(), *loop = gang.newBlock("group"),
             *done = gang.newBlock("groups_done");
  builder.CreateBr(loop);
  gang.continueIn(loop);
  PHINode *left = builder.CreatePHI(on->getType(), 2), *earlier = builder.CreatePHI(type, 2);
  Value *leader = builder.CreateBinaryIntrinsic(Intrinsic::cttz, left, builder.getTrue());
  Value *members = gang.onAnd(
      builder.CreateICmpEQ(keys, gang.splat(builder.CreateExtractElement(keys, leader))));
  Value *results = builder.CreateSelect(members, gang.splat(result(members)), earlier);
  Value *stillLeft = builder.CreateAnd(left, builder.CreateNot(gang.bits(members)));
  left->addIncoming(on, before);
  left->addIncoming(stillLeft, loop);
  earlier->addIncoming(Constant::getNullValue(type), before);
  earlier->addIncoming(results, loop);
  builder.CreateCondBr(builder.CreateIsNull(stillLeft), done, loop);
  gang.continueIn(done);
  return results;
}

Value *reduce(Gang &gang, CallInst &call) {
  // In the order of WarpReduction.
  static constexpr Intrinsic::ID kReductions[] = {
      Intrinsic::vector_reduce_add,  Intrinsic::vector_reduce_smin, Intrinsic::vector_reduce_smax,
      Intrinsic::vector_reduce_umin, Intrinsic::vector_reduce_umax, Intrinsic::vector_reduce_and,
      Intrinsic::vector_reduce_or,   Intrinsic::vector_reduce_xor};
  static_assert(std::size(kReductions) == size_t(WarpReduction::Xor) + 1);
  IRBuilder<> &builder = gang.builder;
  const Intrinsic::ID reduction =
      kReductions[cast<ConstantInt>(call.getArgOperand(2))->getZExtValue()];
  Value *values = gang.wide(call.getArgOperand(1));
  Value *identities = gang.splat(getReductionIdentity(reduction, call.getType(), FastMathFlags()));
  auto over = [&](Value *members) {
    return builder.CreateUnaryIntrinsic(reduction, gang.select(members, values, identities));
  };
  Value *mask = call.getArgOperand(0);
  if (gang.isUniform(mask))
    return over(gang.onAnd(builder.CreateBitCast(gang.uniform(mask), gang.mask->getType())));
  return forEachGroup(gang, gang.wide(mask), over);
}

} // namespace

Value *widenCollective(Gang &gang, CallInst &call) {
  IRBuilder<> &builder = gang.builder;
  switch (primitiveOf(&call)) {
  case Primitive::ActiveMask:
    return gang.bits(gang.mask);
  case Primitive::Shuffle:
    return shuffle(gang, call);
  case Primitive::Ballot: {
    Value *votes = gang.bits(gang.onAnd(builder.CreateIsNotNull(gang.wide(call.getArgOperand(1)))));
    Value *mask = call.getArgOperand(0);
    if (gang.isUniform(mask))
      return builder.CreateAnd(votes, gang.uniform(mask));
    Value *masks = gang.wide(mask);
    return builder.CreateAnd(gang.splat(votes), masks);
  }
  case Primitive::Match: {
    Value *masks = gang.wide(call.getArgOperand(0));
    return builder.CreateAnd(forEachGroup(gang, gang.wide(call.getArgOperand(1)),
                                          [&](Value *members) { return gang.bits(members); }),
                             masks);
  }
  case Primitive::Reduce:
    return reduce(gang, call);
  default:
    return nullptr;
  }
}

} // namespace cucc::codegen
