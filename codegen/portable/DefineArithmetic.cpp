// C++ leaves some arithmetic undefined that a GPU defines, and programs rely on it: `1u << 32` is
// 0, `int(1e30f)` is INT_MAX, and an idle lane may divide by zero. This pass must run before the
// optimiser, which would exploit the undefined behaviour. Each guard folds away once its operand's
// range is known.

#include "codegen/portable/DefineArithmetic.h"

#include "codegen/ir/Editing.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {

static Value *saturateConversion(IRBuilder<> &builder, Instruction &conversion) {
  Value *source = conversion.getOperand(0);
  Type *type = conversion.getType();
  // A GPU converts to at least 32 bits, so narrower results wrap.
  unsigned width = std::max(32u, type->getScalarSizeInBits());
  Type *wide = type->getWithNewBitWidth(width);
  Value *result = builder.CreateIntrinsic(
      wide, isa<FPToSIInst>(conversion) ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, {source});
  // A GPU turns NaN into 0 only from `float` to 32 bits, and otherwise into the sign bit.
  if (width > 32 || source->getType()->getScalarSizeInBits() > 32)
    result = builder.CreateSelect(builder.CreateFCmpUNO(source, source),
                                  ConstantInt::get(wide, APInt::getSignMask(width)), result);
  return builder.CreateTrunc(result, type);
}

static Value *clampShift(IRBuilder<> &builder, BinaryOperator &shift) {
  Value *value = shift.getOperand(0), *amount = shift.getOperand(1);
  Type *type = shift.getType();
  unsigned last = type->getScalarSizeInBits() - 1;
  if (const APInt *constant = nullptr; match(amount, m_APInt(constant)) && constant->ule(last))
    return nullptr;
  Constant *limit = ConstantInt::get(type, last);
  if (shift.getOpcode() == Instruction::AShr)
    return builder.CreateAShr(value, builder.CreateBinaryIntrinsic(Intrinsic::umin, amount, limit));
  return builder.CreateSelect(builder.CreateICmpULE(amount, limit),
                              builder.CreateBinOp(shift.getOpcode(), value, amount),
                              Constant::getNullValue(type));
}

/// Replaces the divisors that would trap. The replacement does not depend on the dividend, so a
/// uniform divisor stays uniform.
static Value *divideWithoutTrap(IRBuilder<> &builder, BinaryOperator &division, bool isSigned) {
  Value *dividend = division.getOperand(0), *divisor = division.getOperand(1);
  Instruction::BinaryOps opcode = division.getOpcode();
  Type *type = division.getType();
  Constant *one = ConstantInt::get(type, 1);
  if (!isSigned)
    return builder.CreateBinOp(opcode, dividend,
                               builder.CreateBinaryIntrinsic(Intrinsic::umax, divisor, one));
  // The divisor is 0 or -1.
  Value *mayTrap = builder.CreateICmpULE(builder.CreateAdd(divisor, one), one);
  Value *result =
      builder.CreateBinOp(opcode, dividend, builder.CreateSelect(mayTrap, one, divisor));
  if (opcode == Instruction::SRem)
    return result;
  return builder.CreateSelect(builder.CreateICmpEQ(divisor, Constant::getAllOnesValue(type)),
                              builder.CreateNeg(dividend), result);
}

/// A division by zero sets all bits of the quotient or the remainder, as PTX's div and rem do.
/// (For a small 64-bit dividend a GPU sets only the lower half, which is not worth another select.)
static Value *guardDivision(IRBuilder<> &builder, BinaryOperator &division) {
  Value *divisor = division.getOperand(1);
  bool isSigned = is_contained({Instruction::SDiv, Instruction::SRem}, division.getOpcode());
  if (const APInt *constant = nullptr; match(divisor, m_APInt(constant)) && !constant->isZero() &&
                                       !(isSigned && constant->isAllOnes()))
    return nullptr;
  Value *result = divideWithoutTrap(builder, division, isSigned);
  return builder.CreateSelect(builder.CreateIsNull(divisor),
                              Constant::getAllOnesValue(division.getType()), result);
}

/// nvcc computes `long double` as `double`. This function does the same, but values in memory keep
/// the host's format.
static void narrowLongDouble(Instruction &instruction) {
  if (!isa<BinaryOperator, FCmpInst, CastInst>(instruction) ||
      isa<BitCastInst, FPExtInst>(instruction) ||
      (isa<FPTruncInst>(instruction) && instruction.getType()->isDoubleTy()))
    return;
  IRBuilder<> builder(&instruction);
  for (Use &operand : instruction.operands())
    if (operand->getType()->isX86_FP80Ty())
      operand = builder.CreateFPTrunc(operand, builder.getDoubleTy());
  if (Type *wide = instruction.getType(); wide->isX86_FP80Ty()) {
    auto *widened = new FPExtInst(PoisonValue::get(builder.getDoubleTy()), wide, "",
                                  std::next(instruction.getIterator()));
    instruction.replaceAllUsesWith(widened);
    instruction.mutateType(builder.getDoubleTy());
    widened->setOperand(0, &instruction);
  }
}

void defineArithmetic(Function &function) {
  for (Instruction &instruction : make_early_inc_range(instructions(function))) {
    narrowLongDouble(instruction);
    IRBuilder<> builder(&instruction);
    Value *defined = nullptr;
    if (isa<FPToSIInst, FPToUIInst>(instruction))
      defined = saturateConversion(builder, instruction);
    else if (instruction.isShift())
      defined = clampShift(builder, cast<BinaryOperator>(instruction));
    else if (instruction.isIntDivRem())
      defined = guardDivision(builder, cast<BinaryOperator>(instruction));
    else if (match(&instruction, m_Intrinsic<Intrinsic::ctlz>())) // Zero has its full width.
      instruction.setOperand(1, builder.getFalse());
    if (defined)
      replaceAndErase(instruction, defined);
  }
}

} // namespace cucc::codegen
