// Widens warp collectives, in gangs of exactly one warp. Every lane that a collective could wait
// for is already active, so the collective is a plain computation on vectors.

#include "codegen/ir/Assert.h"
#include "codegen/ir/Editing.h"
#include "codegen/ir/Primitives.h"
#include "codegen/simd/widen/WidenInstruction.h"
#include "cucc/abi/primitives.h"

#include <llvm/Transforms/Utils/LoopUtils.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

Value *shuffle(Gang &gang, CallInst &call) {
  IRBuilder<> &builder = gang.builder;
  Value *value = call.getArgOperand(1), *source = call.getArgOperand(2);
  if (gang.isUniform(value))
    return gang.mapped(value);
  Value *values = builder.CreateFreeze(gang.wide(value));
  if (gang.isUniform(source))
    return builder.CreateExtractElement(values,
                                        builder.CreateAnd(gang.mapped(source), gang.width - 1));
  if (Constant *sources = gang.divergence.rankValues.inEveryGang(source, gang.width))
    return gang.shuffle(values, [&](unsigned lane) {
      return cast<ConstantInt>(sources->getAggregateElement(lane))->getZExtValue() % gang.width;
    });
  Value *sources = builder.CreateAnd(builder.CreateFreeze(gang.wide(source)), gang.width - 1);
  return gang.target.permute(builder, values, sources);
}

Value *ballot(Gang &gang, CallInst &call) {
  IRBuilder<> &builder = gang.builder;
  Value *votes =
      gang.bits(gang.activeWhere(builder.CreateIsNotNull(gang.wide(call.getArgOperand(1)))));
  return builder.CreateAnd(gang.isUniform(&call) ? votes : gang.splat(votes),
                           gang.mapped(call.getArgOperand(0)));
}

/// Groups the active lanes by their `keys`, and gives each lane the `result` for its group.
Value *forEachGroup(Gang &gang, Value *keys, function_ref<Value *(Value *members)> result) {
  IRBuilder<> &builder = gang.builder;
  AllocaInst *pending = gang.variable(builder.getIntNTy(gang.width));
  AllocaInst *results = gang.variable(gang.wideType(builder.getInt32Ty()));
  builder.CreateStore(gang.bits(gang.mask), pending);
  builder.CreateStore(Constant::getNullValue(results->getAllocatedType()), results);
  gang.emitLoop("group", [&] {
    Value *lanes = gang.read(pending), *earlier = gang.read(results);
    Value *leader = builder.CreateBinaryIntrinsic(Intrinsic::cttz, lanes, builder.getTrue());
    Value *members = gang.activeWhere(
        builder.CreateICmpEQ(keys, gang.splat(builder.CreateExtractElement(keys, leader))));
    builder.CreateStore(gang.blend(members, gang.splat(result(members)), earlier), results);
    lanes = builder.CreateAnd(lanes, builder.CreateNot(gang.bits(members)));
    builder.CreateStore(lanes, pending);
    return builder.CreateIsNotNull(lanes);
  });
  return gang.read(results);
}

Value *match(Gang &gang, CallInst &call) {
  Value *masks = gang.wide(call.getArgOperand(0));
  Value *equal = forEachGroup(gang, gang.wide(call.getArgOperand(1)),
                              [&](Value *members) { return gang.bits(members); });
  return gang.builder.CreateAnd(equal, masks);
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
    return builder.CreateUnaryIntrinsic(reduction, gang.blend(members, values, identities));
  };
  Value *mask = call.getArgOperand(0);
  if (gang.isUniform(mask))
    return over(gang.activeWhere(builder.CreateBitCast(gang.mapped(mask), gang.mask->getType())));
  return forEachGroup(gang, gang.wide(mask), over);
}

Value *runMatrixSteps(Gang &gang, CallInst &call) {
  const auto arguments =
      map_to_vector(call.args(), [&](Value *each) { return gang.lane(each, 0); });
  CallInst *run =
      callByName(gang.builder, call.getCalledFunction()->getName() + "_" + gang.target.matrixSuffix,
                 call.getType(), arguments);
  run->setDoesNotThrow();
  return run;
}

} // namespace

Value *widenCollective(Gang &gang, CallInst &call) {
  CUCC_ASSERT(gang.width == abi::kWarpSize, "a gang with a collective is one warp");
  switch (primitiveOf(&call)) {
  case Primitive::ActiveMask:
    return gang.bits(gang.mask);
  case Primitive::Shuffle:
    return shuffle(gang, call);
  case Primitive::Ballot:
    return ballot(gang, call);
  case Primitive::Match:
    return match(gang, call);
  case Primitive::Reduce:
    return reduce(gang, call);
  case Primitive::RunMatrixStepsInGang:
    return runMatrixSteps(gang, call);
  default:
    CUCC_ASSERT(call.getType()->isVoidTy(), "any other collective only brings lanes together");
    return nullptr;
  }
}

} // namespace cucc::codegen
