// CPUs divide vectors of doubles but not of integers. A double holds the quotient of two 32-bit
// integers closely enough to be truncated correctly.

#include "codegen/simd/widen/LaneLoop.h"
#include "codegen/simd/widen/Routines.h"
#include "codegen/simd/widen/WidenInstruction.h"

using namespace llvm;

namespace cucc::codegen {
namespace {

Value *wideDivisor(Gang &gang, Value *divisor) {
  return divisor->getType()->isVectorTy() ? divisor : gang.splat(divisor);
}

/// `divisor` is a scalar if all lanes have the same.
Value *divideAsDoubles(Gang &gang, unsigned opcode, Value *dividend, Value *divisor,
                       bool isSigned) {
  IRBuilder<> &builder = gang.builder;
  const auto toDouble = [&](Value *integer) {
    return builder.CreateCast(isSigned ? Instruction::SIToFP : Instruction::UIToFP, integer,
                              integer->getType()->getWithNewType(builder.getDoubleTy()));
  };
  Value *left = toDouble(dividend), *right = toDouble(divisor), *real = nullptr;
  if (right->getType()->isVectorTy()) {
    real = builder.CreateFDiv(left, right);
  } else {
    // The excess outweighs both roundings, so a whole quotient is not truncated to the one below.
    // It is too small to carry any other quotient over an integer.
    constexpr double kOneAndExcess = 1 + 0x1p-48;
    real = builder.CreateFMul(left, gang.splat(builder.CreateFDiv(
                                        ConstantFP::get(right->getType(), kOneAndExcess), right)));
  }
  Value *quotient = builder.CreateFreeze(builder.CreateCast(
      isSigned ? Instruction::FPToSI : Instruction::FPToUI, real, dividend->getType()));
  if (opcode == Instruction::SDiv || opcode == Instruction::UDiv)
    return quotient;
  return builder.CreateSub(dividend, builder.CreateMul(quotient, wideDivisor(gang, divisor)));
}

/// Integers of more than 32 bits are mostly indices, whose values are small.
Value *divideLongIntegers(Gang &gang, unsigned opcode, Value *dividend, Value *divisor) {
  IRBuilder<> &builder = gang.builder;
  Type *type = dividend->getType();
  Value *divisors = wideDivisor(gang, divisor);
  Value *isLarge = builder.CreateICmpUGT(builder.CreateOr(dividend, divisors),
                                         ConstantInt::get(type, INT32_MAX));
  auto narrow = [&](Value *value) {
    return builder.CreateTrunc(value, value->getType()->getWithNewBitWidth(32));
  };
  auto divideSmall = [&]() -> Values {
    Value *left = narrow(dividend);
    return {builder.CreateZExt(divideAsDoubles(gang, opcode, left, narrow(divisor), true), type)};
  };
  auto divideEach = [&] {
    return Values{forEachWideLane(
        gang, {dividend, divisors}, type->getScalarType(),
        [&](ArrayRef<Value *> lanes) { return builder.CreateNAryOp(opcode, lanes); })};
  };
  Value *allSmall = builder.CreateNot(gang.any(gang.activeWhere(isLarge)));
  return gang.emitChoice(allSmall, divideSmall, divideEach).front();
}

} // namespace

Value *widenDivision(Gang &gang, Instruction &division) {
  Value *dividend = gang.wide(division.getOperand(0)),
        *divisor = gang.mapped(division.getOperand(1));
  const unsigned opcode = division.getOpcode();
  if (division.getType()->getIntegerBitWidth() <= 32)
    return divideAsDoubles(gang, opcode, dividend, divisor,
                           opcode == Instruction::SDiv || opcode == Instruction::SRem);
  auto divide = [&](ArrayRef<Value *> operands) {
    return Values{divideLongIntegers(gang, opcode, operands[0], operands[1])};
  };
  return callRoutine(gang, {division.getOpcodeName(), MemoryEffects::none()}, {dividend, divisor},
                     divide)
      .front();
}

} // namespace cucc::codegen
