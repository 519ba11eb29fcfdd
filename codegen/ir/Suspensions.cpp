#include "codegen/ir/Suspensions.h"

#include "codegen/ir/Primitives.h"

using namespace llvm;

namespace cucc::codegen {

EncodedSuspension encodeSuspension(IRBuilder<> &builder, CallInst &call) {
  using enum abi::Suspension;
  const auto argument = [&](unsigned index) { return call.getArgOperand(index); };
  const auto low = [&](unsigned index) {
    return builder.CreateZExt(argument(index), builder.getInt64Ty());
  };
  const auto high = [&](unsigned index) { return builder.CreateShl(low(index), 32); };
  const auto both = [&](unsigned lower, unsigned upper) {
    Value *upperHalf = high(upper);
    return builder.CreateOr(upperHalf, low(lower));
  };
  switch (primitiveOf(&call)) {
  case Primitive::Reduce:
    return {abi::Suspension(cast<ConstantInt>(argument(2))->getZExtValue()), argument(0), low(1)};
  case Primitive::SyncWarp:
    return {SyncWarp, argument(0)};
  case Primitive::Shuffle:
    return {Shuffle, argument(0), both(1, 2)};
  case Primitive::Ballot:
    return {Ballot, argument(0), low(1)};
  case Primitive::Match:
    return {Match, argument(0), low(1)};
  case Primitive::RunMatrixSteps:
    return {RunMatrixSteps, argument(0), builder.CreatePtrToInt(argument(2), builder.getInt64Ty())};
  case Primitive::SyncBlock:
    return {SyncBlock};
  case Primitive::SyncBlockCount:
    return {SyncBlockCount, nullptr, high(0)};
  case Primitive::BarrierSync:
    return {BarrierSync, argument(1), both(0, 2)};
  case Primitive::BarrierArrive:
    return {BarrierArrive, argument(1), low(0)};
  case Primitive::SyncGrid:
    return {SyncGrid};
  case Primitive::Converge:
    return {Converge, nullptr, low(0)};
  case Primitive::ConvergeForRace:
    return {ConvergeForRace, nullptr, low(0)};
  case Primitive::CatchUp:
    return {CatchUp};
  case Primitive::Spin:
    return {Spin};
  case Primitive::Wait:
    return {Wait};
  case Primitive::Exit:
    return {Exit};
  default:
    llvm_unreachable("a primitive that neither suspends nor ends its thread");
  }
}

} // namespace cucc::codegen
