// Widens instructions that have no side effects. Most become the same instruction on vectors. This
// file handles the exceptions: instructions that could trap in an inactive lane, that LLVM would
// scalarise, or that work on aggregates and short vectors.

#include "codegen/ir/InlineLate.h"
#include "codegen/library/LinkDeviceLibrary.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/widen/LaneLoop.h"
#include "codegen/simd/widen/Routines.h"
#include "codegen/simd/widen/WidenInstruction.h"

#include <llvm/Analysis/VectorUtils.h>

#include <cmath>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Emits a saturating conversion to integers with vector operations, since LLVM would scalarise the
/// intrinsic. As in scalar code, a NaN gives 0.
Value *widenSaturatingConversion(Gang &gang, CallInst &conversion) {
  IRBuilder<> &builder = gang.builder;
  Value *value = gang.wide(conversion.getArgOperand(0));
  // A half cannot hold the limits.
  if (value->getType()->getScalarType()->isHalfTy())
    value = builder.CreateFPExt(value, gang.wideType(builder.getFloatTy()));
  Type *type = gang.wideType(conversion.getType());
  const unsigned bits = type->getScalarSizeInBits();
  const bool isSigned = conversion.getIntrinsicID() == Intrinsic::fptosi_sat;
  const double limit = std::ldexp(1.0, int(bits - isSigned));
  // This is one instruction, which also turns a NaN into the least value.
  Value *least = ConstantFP::get(value->getType(), isSigned ? -limit : 0);
  Value *clamped = builder.CreateSelect(builder.CreateFCmpOGT(value, least), value, least);
  Value *result = isSigned ? builder.CreateSelect(builder.CreateFCmpORD(value, value),
                                                  builder.CreateFPToSI(clamped, type),
                                                  Constant::getNullValue(type))
                           : builder.CreateFPToUI(clamped, type);
  const APInt most = isSigned ? APInt::getSignedMaxValue(bits) : APInt::getMaxValue(bits);
  return builder.CreateSelect(
      builder.CreateFCmpOGE(value, ConstantFP::get(value->getType(), limit)),
      ConstantInt::get(type, most), result);
}

/// SLEEF has vector functions with the same results as its scalar ones. For example,
/// __cucc_sleef_sinf_u10 on eight lanes is Sleef_finz_sinf8_u10avx2.
Value *callSleef(Gang &gang, CallInst &call) {
  const unsigned lanes = gang.target.lanesOf(call.getType()->getScalarSizeInBits());
  if (gang.target.sleefSuffix.empty() || lanes > gang.width)
    return replicate(gang, call);
  const auto [name, accuracy] =
      call.getCalledFunction()->getName().drop_front(kSleefPrefix.size()).split('_');
  Type *type = FixedVectorType::get(call.getType(), lanes);
  FunctionCallee callee = call.getModule()->getOrInsertFunction(
      ("Sleef_finz_" + name + Twine(lanes) + "_" + accuracy + gang.target.sleefSuffix).str(),
      FunctionType::get(type, SmallVector<Type *>(call.arg_size(), type), false));
  // The value in an inactive lane could send the whole vector down a slow path.
  const auto arguments = map_to_vector(call.args(), [&](Value *argument) {
    Value *wide = gang.wide(argument);
    return gang.blend(gang.mask, wide, ConstantFP::get(wide->getType(), 1.0));
  });
  SmallVector<Value *> results;
  for (unsigned first = 0; first < gang.width; first += lanes) {
    auto part = [&](Value *wide) { return slice(gang.builder, wide, first, lanes); };
    CallInst *result = gang.builder.CreateCall(callee, map_to_vector(arguments, part));
    result->setDoesNotAccessMemory();
    result->setDoesNotThrow();
    result->addFnAttr(Attribute::WillReturn);
    // These are for huge angles, so registers should be spilled only on the way to them.
    if (is_contained<StringRef>({"sin", "cos", "tan"}, name.drop_back()))
      result->addFnAttr(Attribute::Cold);
    results.push_back(result);
  }
  return concatenate(gang.builder, results);
}

/// Emits the body of `formula` on vectors.
Value *widenFormula(Gang &gang, Function &formula, ArrayRef<Value *> arguments) {
  if (isInlinedLate(formula, kDotProduct))
    if (Value *sum = gang.target.dotProduct(gang.builder, arguments[0], arguments[1], arguments[2]))
      return sum;
  if (isMathStep(&formula))
    if (Value *result = gang.target.mathStep(gang.builder, lateKindOf(formula), arguments))
      return result;
  DenseMap<Value *, Value *> values;
  auto wide = [&](Value *scalar) {
    return isa<Constant>(scalar) ? gang.splat(scalar) : values.at(scalar);
  };
  for (const auto &[parameter, argument] : zip(formula.args(), arguments))
    values[&parameter] = argument;
  for (Instruction &step : drop_end(formula.front())) {
    Type *type = gang.wideType(step.getType());
    Value *result = nullptr;
    if (auto *call = dyn_cast<CallInst>(&step)) {
      const Values operands = map_to_vector(call->args(), [&](const Use &argument) {
        return call->paramHasAttr(argument.getOperandNo(), Attribute::ImmArg) ? argument.get()
                                                                              : wide(argument);
      });
      result = isa<IntrinsicInst>(call)
                   ? gang.builder.CreateIntrinsic(type, call->getIntrinsicID(), operands)
                   : widenFormula(gang, *call->getCalledFunction(), operands);
    } else {
      result = gang.clone(step, wide);
      result->mutateType(type);
    }
    values[&step] = result;
  }
  return wide(formula.front().getTerminator()->getOperand(0));
}

Value *callFormula(Gang &gang, CallInst &call) {
  Function &formula = *call.getCalledFunction();
  const Values operands =
      map_to_vector(call.args(), [&](Value *argument) { return gang.wide(argument); });
  if (isMathStep(&formula))
    return widenFormula(gang, formula, operands);
  return callRoutine(gang, {formula.getName().str(), MemoryEffects::none(), /*readsMask=*/false},
                     operands,
                     [&](ArrayRef<Value *> arguments) {
                       return Values{widenFormula(gang, formula, arguments)};
                     })
      .front();
}

Value *widenCall(Gang &gang, CallInst &call) {
  if (call.hasFnAttr(kRoutineAttribute))
    return callFormula(gang, call);
  const Intrinsic::ID id = call.getIntrinsicID();
  if (id == Intrinsic::not_intrinsic)
    return callSleef(gang, call);
  if ((id == Intrinsic::fptosi_sat || id == Intrinsic::fptoui_sat) &&
      call.getArgOperand(0)->getType()->getScalarSizeInBits() >= 32)
    return widenSaturatingConversion(gang, call);
  SmallVector<Value *> arguments;
  for (const auto &[index, argument] : enumerate(call.args())) {
    const bool staysScalar = isVectorIntrinsicWithScalarOpAtArg(id, index, nullptr);
    if (staysScalar && !gang.isUniform(argument))
      return replicate(gang, call);
    arguments.push_back(staysScalar ? gang.mapped(argument) : gang.wide(argument));
  }
  if (id == Intrinsic::minimumnum || id == Intrinsic::maximumnum)
    return gang.target.minOrMax(gang.builder, id, arguments[0], arguments[1]);
  return gang.builder.CreateIntrinsic(gang.wideType(call.getType()), id, arguments);
}

/// Widens an instruction on short vectors or aggregates. A widened short vector is an aggregate
/// with a vector for each element, so most of these instructions only move whole parts.
Value *widenOnParts(Gang &gang, Instruction &instruction) {
  IRBuilder<> &builder = gang.builder;
  auto operand = [&](unsigned index) { return gang.wide(instruction.getOperand(index)); };
  auto *position = dyn_cast<ConstantInt>(instruction.getOperand(instruction.getNumOperands() - 1));
  if (isa<ExtractElementInst>(instruction) && position)
    return builder.CreateExtractValue(operand(0), position->getZExtValue());
  if (isa<InsertElementInst>(instruction) && position)
    return builder.CreateInsertValue(operand(0), operand(1), position->getZExtValue());
  if (isa<SelectInst>(instruction) && !instruction.getOperand(0)->getType()->isVectorTy())
    return gang.blend(operand(0), operand(1), operand(2));
  return replicate(gang, instruction);
}

/// Widens a cast from or to a short vector. The cast goes through a vector with one integer for
/// each lane, which holds all the bits of that lane's value.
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
  if (hasParts(instruction) && !isa<ExtractValueInst, InsertValueInst, FreezeInst>(instruction)) {
    auto *cast = dyn_cast<BitCastInst>(&instruction);
    return cast ? widenBitCast(gang, *cast) : widenOnParts(gang, instruction);
  }
  if (auto *call = dyn_cast<CallInst>(&instruction))
    return widenCall(gang, *call);
  if (instruction.isIntDivRem()) {
    const auto *divisor = dyn_cast<ConstantInt>(instruction.getOperand(1));
    if (!divisor || divisor->isZero() || divisor->isMinusOne())
      return widenDivision(gang, instruction);
  }
  // A blend of constants is quicker than a conversion of the mask.
  if (isa<UIToFPInst>(instruction) && instruction.getOperand(0)->getType()->isIntegerTy(1)) {
    Type *type = gang.wideType(instruction.getType());
    return gang.builder.CreateSelect(gang.wide(instruction.getOperand(0)),
                                     ConstantFP::get(type, 1.0), ConstantFP::get(type, 0.0));
  }
  // An address computation may mix vectors with scalars, so uniform operands need no splat.
  Instruction *copy = gang.clone(instruction, [&](Value *operand) {
    return isa<GetElementPtrInst>(instruction) ? gang.mapped(operand) : gang.wide(operand);
  });
  copy->mutateType(gang.wideType(instruction.getType()));
  return copy;
}

} // namespace cucc::codegen
