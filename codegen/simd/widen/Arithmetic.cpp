// Instructions without effects. Most become the same instruction on vectors; this file is about
// those that would trap in a lane that is off, or that LLVM would take apart into scalars.

#include "codegen/library/LinkDeviceLibrary.h"
#include "codegen/simd/widen/Gang.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cmath>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// A double holds the quotient of two 32-bit integers closely enough to truncate right, and CPUs
/// divide vectors of doubles but not of integers.
Value *divideAsDoubles(IRBuilder<> &builder, Value *dividend, Value *divisor, bool isSigned) {
  Type *real = dividend->getType()->getWithNewType(builder.getDoubleTy());
  const auto widen = isSigned ? Instruction::SIToFP : Instruction::UIToFP;
  Value *left = builder.CreateCast(widen, dividend, real);
  Value *quotient = builder.CreateFDiv(left, builder.CreateCast(widen, divisor, real));
  return builder.CreateCast(isSigned ? Instruction::FPToSI : Instruction::FPToUI, quotient,
                            dividend->getType());
}

Value *widenDivision(Gang &gang, BinaryOperator &division) {
  IRBuilder<> &builder = gang.builder;
  Value *dividend = gang.wide(division.getOperand(0)), *divisor = gang.wide(division.getOperand(1));
  const unsigned opcode = division.getOpcode(), bits = division.getType()->getIntegerBitWidth();
  const bool isSigned = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  auto inDoubles = [&](Value *left, Value *right, bool sign) {
    Value *quotient = builder.CreateFreeze(divideAsDoubles(builder, left, right, sign));
    if (opcode == Instruction::SDiv || opcode == Instruction::UDiv)
      return quotient;
    return builder.CreateSub(left, builder.CreateMul(quotient, right));
  };
  if (bits <= 32)
    return inDoubles(dividend, divisor, isSigned);
  // Wide indices mostly hold small values.
  Type *narrow = gang.wideType(builder.getInt32Ty());
  Value *large = builder.CreateICmpUGT(builder.CreateOr(dividend, divisor),
                                       ConstantInt::get(dividend->getType(), INT32_MAX));
  return gang.emitIfElse(
      builder.CreateNot(gang.any(gang.onAnd(large))),
      [&] {
        Value *left = builder.CreateTrunc(dividend, narrow);
        return builder.CreateZExt(inDoubles(left, builder.CreateTrunc(divisor, narrow), true),
                                  dividend->getType());
      },
      [&] { return replicate(gang, division); });
}

Value *saturate(Gang &gang, IntrinsicInst &conversion) {
  IRBuilder<> &builder = gang.builder;
  Value *real = gang.wide(conversion.getArgOperand(0));
  Type *type = gang.wideType(conversion.getType());
  const unsigned bits = type->getScalarSizeInBits();
  const bool isSigned = conversion.getIntrinsicID() == Intrinsic::fptosi_sat;
  const double limit = std::ldexp(1.0, int(bits - isSigned));
  auto atLeast = [&](double bound) {
    return builder.CreateFCmpOGE(real, ConstantFP::get(real->getType(), bound));
  };
  Value *result = isSigned ? builder.CreateFPToSI(real, type) : builder.CreateFPToUI(real, type);
  Value *least = Constant::getNullValue(type);
  if (isSigned)
    least = builder.CreateSelect(builder.CreateFCmpUNO(real, real), least,
                                 ConstantInt::get(type, APInt::getSignedMinValue(bits)));
  result = builder.CreateSelect(atLeast(isSigned ? -limit : 0), result, least);
  const APInt most = isSigned ? APInt::getSignedMaxValue(bits) : APInt::getMaxValue(bits);
  return builder.CreateSelect(atLeast(limit), ConstantInt::get(type, most), result);
}

/// __cucc_sleef_sinf_u10 is Sleef_finz_sinf8_u10avx2 on eight lanes, with the same results.
Value *callSleef(Gang &gang, CallInst &call) {
  const unsigned lanes = gang.target.vectorBits() / call.getType()->getScalarSizeInBits();
  if (gang.target.sleefSuffix().empty() || lanes > gang.width)
    return replicate(gang, call);
  const auto [name, accuracy] =
      call.getCalledFunction()->getName().drop_front(kSleefPrefix.size()).split('_');
  Type *type = FixedVectorType::get(call.getType(), lanes);
  FunctionCallee callee = call.getModule()->getOrInsertFunction(
      ("Sleef_finz_" + name + Twine(lanes) + "_" + accuracy + gang.target.sleefSuffix()).str(),
      FunctionType::get(type, SmallVector<Type *>(call.arg_size(), type), false));
  // What idle lanes hold could send the whole vector down a slow path.
  const auto arguments = map_to_vector(call.args(), [&](Value *argument) {
    Value *wide = gang.wide(argument);
    return gang.select(gang.mask, wide, ConstantFP::get(wide->getType(), 1.0));
  });
  return gang.concatenate(map_to_vector(seq(gang.width / lanes), [&](unsigned part) -> Value * {
    CallInst *result = gang.builder.CreateCall(callee, map_to_vector(arguments, [&](Value *wide) {
                                                 return gang.slice(wide, part * lanes, lanes);
                                               }));
    result->setDoesNotAccessMemory();
    result->setDoesNotThrow();
    result->addFnAttr(Attribute::WillReturn);
    return result;
  }));
}

Value *widenCall(Gang &gang, CallInst &call) {
  const Intrinsic::ID id = call.getIntrinsicID();
  if (id == Intrinsic::not_intrinsic)
    return callSleef(gang, call);
  if ((id == Intrinsic::fptosi_sat || id == Intrinsic::fptoui_sat) &&
      call.getArgOperand(0)->getType()->getScalarSizeInBits() >= 32)
    return saturate(gang, cast<IntrinsicInst>(call));
  SmallVector<Value *> arguments;
  for (const auto &[index, argument] : enumerate(call.args())) {
    const bool scalar = isVectorIntrinsicWithScalarOpAtArg(id, index, nullptr);
    if (scalar && !gang.isUniform(argument))
      return replicate(gang, call);
    arguments.push_back(scalar ? gang.uniform(argument) : gang.wide(argument));
  }
  if (id == Intrinsic::minimumnum || id == Intrinsic::maximumnum)
    if (Value *extreme = gang.target.extreme(gang.builder, id == Intrinsic::maximumnum,
                                             arguments[0], arguments[1]))
      return extreme;
  return gang.builder.CreateIntrinsic(gang.wideType(call.getType()), id, arguments);
}

Value *widenAddress(Gang &gang, GetElementPtrInst &address) {
  const auto operands = map_to_vector(address.operands(), [&](Value *operand) {
    return gang.isUniform(operand) ? gang.uniform(operand) : gang.wide(operand);
  });
  return gang.builder.CreateGEP(address.getSourceElementType(), operands.front(),
                                ArrayRef(operands).drop_front());
}

/// Instructions on aggregates and short vectors only move whole vectors about.
Value *widenOnParts(Gang &gang, Instruction &instruction) {
  IRBuilder<> &builder = gang.builder;
  auto operand = [&](unsigned index) { return gang.wide(instruction.getOperand(index)); };
  auto *position = dyn_cast<ConstantInt>(instruction.getOperand(instruction.getNumOperands() - 1));
  if (auto *extract = dyn_cast<ExtractValueInst>(&instruction))
    return builder.CreateExtractValue(operand(0), extract->getIndices());
  if (auto *insert = dyn_cast<InsertValueInst>(&instruction))
    return builder.CreateInsertValue(operand(0), operand(1), insert->getIndices());
  if (isa<ExtractElementInst>(instruction) && position)
    return builder.CreateExtractValue(operand(0), position->getZExtValue());
  if (isa<InsertElementInst>(instruction) && position)
    return builder.CreateInsertValue(operand(0), operand(1), position->getZExtValue());
  if (isa<FreezeInst>(instruction))
    return builder.CreateFreeze(operand(0));
  if (isa<SelectInst>(instruction) && !instruction.getOperand(0)->getType()->isVectorTy())
    return gang.select(operand(0), operand(1), operand(2));
  return nullptr;
}

/// A cast between a short vector and an integer or another short vector.
Value *widenBitCast(Gang &gang, BitCastInst &cast) {
  IRBuilder<> &builder = gang.builder;
  Type *from = cast.getSrcTy(), *to = cast.getDestTy();
  auto asInteger = [&](uint64_t bits) { return gang.wideType(builder.getIntNTy(bits)); };
  Type *whole = asInteger(from->getPrimitiveSizeInBits());
  Value *source = gang.wide(cast.getOperand(0)), *bits = Constant::getNullValue(whole);
  const unsigned fromBits = from->getScalarSizeInBits(), toBits = to->getScalarSizeInBits();
  if (!from->isVectorTy())
    bits = builder.CreateBitCast(source, whole);
  for (unsigned index = 0; index < partCount(from); ++index) {
    Value *part = builder.CreateBitCast(getPart(builder, source, index), asInteger(fromBits));
    bits = builder.CreateOr(bits,
                            builder.CreateShl(builder.CreateZExt(part, whole), index * fromBits));
  }
  if (!to->isVectorTy())
    return builder.CreateBitCast(bits, gang.wideType(to));
  return makeFromParts(builder, gang.wideType(to), [&](unsigned index) {
    Value *part = builder.CreateTrunc(builder.CreateLShr(bits, index * toBits), asInteger(toBits));
    return builder.CreateBitCast(part, gang.wideType(to->getScalarType()));
  });
}

bool hasParts(const Instruction &instruction) {
  auto isComposite = [](const Value *value) {
    return value->getType()->isVectorTy() || value->getType()->isAggregateType();
  };
  return any_of(instruction.operands(), isComposite) ||
         (isComposite(&instruction) && !isa<CallInst>(instruction));
}

} // namespace

Value *widenArithmetic(Gang &gang, Instruction &instruction) {
  if (hasParts(instruction)) {
    if (auto *cast = dyn_cast<BitCastInst>(&instruction))
      return widenBitCast(gang, *cast);
    Value *moved = widenOnParts(gang, instruction);
    return moved ? moved : replicate(gang, instruction);
  }
  if (auto *call = dyn_cast<CallInst>(&instruction))
    return widenCall(gang, *call);
  if (auto *address = dyn_cast<GetElementPtrInst>(&instruction))
    return widenAddress(gang, *address);
  if (instruction.isIntDivRem()) {
    const auto *divisor = dyn_cast<ConstantInt>(instruction.getOperand(1));
    if (!divisor || divisor->isZero() || divisor->isMinusOne())
      return widenDivision(gang, cast<BinaryOperator>(instruction));
  }
  Instruction *copy = gang.clone(instruction, [&](Value *operand) { return gang.wide(operand); });
  copy->mutateType(gang.wideType(instruction.getType()));
  return copy;
}

} // namespace cucc::codegen
