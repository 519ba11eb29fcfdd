// -ftz flushes `float` but not `double`, which no mode of the CPU does, so here each flush is code.
// To keep them few, a value is flushed once, where it is defined, and only if it may be denormal.
// Copies keep their bits: only arithmetic sees the flushed form of a loaded value.
//
// A result is flushed if it is below the least normal when rounded to all 24 bits. Rounded as a
// denormal it may come up to the least normal, so a product is computed again at twice the size.

#include "codegen/portable/FlushDenormals.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

enum class Effect {
  None,     ///< Moves bits, or does not involve reals.
  Reads,    ///< Flushes its operands, and cannot make a denormal from them.
  Computes, ///< Flushes its operands and its result.
};

} // namespace

static bool isFloat(const Value *value) { return value->getType()->getScalarType()->isFloatTy(); }

static Effect effectOfIntrinsic(Intrinsic::ID id) {
  switch (id) {
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
    return Effect::Computes;
  case Intrinsic::ceil:
  case Intrinsic::floor:
  case Intrinsic::maximum:
  case Intrinsic::maximumnum:
  case Intrinsic::maxnum:
  case Intrinsic::minimum:
  case Intrinsic::minimumnum:
  case Intrinsic::minnum:
  case Intrinsic::sqrt:
    return Effect::Reads;
  default:
    return Effect::None;
  }
}

/// Whether a constant operand keeps the result from being denormal, if no operand is.
static bool staysNormal(const Instruction &instruction) {
  // Whatever nearly cancels a larger term has no bits as low as a denormal's, even as a product.
  constexpr int kLeastTermExponent = -64;
  const APFloat *constant = nullptr;
  const auto known = m_APFloat(constant);
  const auto any = m_Value();
  if (match(&instruction, m_c_FMul(any, known)))
    return ilogb(*constant) >= 0;
  if (match(&instruction, m_FDiv(any, known)))
    return ilogb(*constant) < 0;
  return (match(&instruction, m_c_FAdd(any, known)) || match(&instruction, m_FSub(known, any)) ||
          match(&instruction, m_Intrinsic<Intrinsic::fma>(any, any, known))) &&
         ilogb(*constant) >= kLeastTermExponent;
}

static Effect effectOf(const Instruction &instruction) {
  if (staysNormal(instruction))
    return Effect::Reads;
  if (const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction))
    return effectOfIntrinsic(intrinsic->getIntrinsicID());
  if (const auto *call = dyn_cast<CallInst>(&instruction)) {
    StringRef callee = call->getCalledOperand()->getName();
    return callee.starts_with("__cucc_sleef_") ? Effect::Computes : Effect::None;
  }
  if (isa<BinaryOperator>(instruction) || (isa<FPTruncInst>(instruction) && isFloat(&instruction)))
    return Effect::Computes;
  if (const auto *comparison = dyn_cast<FCmpInst>(&instruction))
    return is_contained({FCmpInst::FCMP_ORD, FCmpInst::FCMP_UNO}, comparison->getPredicate())
               ? Effect::None
               : Effect::Reads;
  return isa<FPExtInst>(instruction) ? Effect::Reads : Effect::None;
}

static bool isSignOperation(const Value *value) {
  const auto *intrinsic = dyn_cast<IntrinsicInst>(value);
  return isa<UnaryOperator>(value) || (intrinsic && intrinsic->getIntrinsicID() == Intrinsic::fabs);
}

/// A GPU flushes in a sign operation too, which shows unless the result goes only to arithmetic.
static bool signOperationShows(const Instruction &instruction) {
  return isSignOperation(&instruction) && any_of(instruction.users(), [](const User *user) {
           return effectOf(*cast<Instruction>(user)) == Effect::None && !isSignOperation(user);
         });
}

bool mayFlush(const Instruction &instruction) {
  return (effectOf(instruction) != Effect::None || isSignOperation(&instruction)) &&
         (isFloat(&instruction) || isFloat(instruction.getOperand(0)));
}

/// Whether `value` can be denormal once arithmetic has had its results flushed.
static bool mayBeDenormal(Value *value) {
  SmallSetVector<Value *, 8> sources;
  sources.insert(value);
  for (size_t i = 0; i < sources.size(); ++i) {
    if (auto *constant = dyn_cast<ConstantFP>(sources[i])) {
      if (constant->getValue().isDenormal())
        return true;
      continue;
    }
    auto *source = dyn_cast<Instruction>(sources[i]);
    if (!source)
      return true;
    if (isa<PHINode, SelectInst>(source) || isSignOperation(source))
      sources.insert_range(make_filter_range(source->operand_values(), isFloat));
    else if (effectOf(*source) == Effect::None && !isa<SIToFPInst, UIToFPInst>(source))
      return true;
  }
  return false;
}

/// `isTiny` is null if it shows in `value` itself.
static Value *flushIf(IRBuilderBase &builder, Value *value, Value *isTiny) {
  Value *bits =
      builder.CreateBitCast(value, value->getType()->getWithNewType(builder.getInt32Ty()));
  if (!isTiny)
    isTiny = builder.CreateIsNull(builder.CreateAnd(bits, 0x7f800000));
  Value *flushed = builder.CreateSelect(isTiny, builder.CreateAnd(bits, 0x80000000), bits);
  return builder.CreateBitCast(flushed, value->getType());
}

Value *createFlush(IRBuilderBase &builder, Value *value) {
  return flushIf(builder, value, nullptr);
}

static Value *scale(IRBuilderBase &builder, Value *value, double factor) {
  return builder.CreateFMul(value, ConstantFP::get(value->getType(), factor));
}

static Value *magnitude(IRBuilderBase &builder, Value *value) {
  return builder.CreateUnaryIntrinsic(Intrinsic::fabs, value);
}

static void flushUses(Instruction &result, Value *isTiny) {
  const SmallVector<Use *> uses(make_pointer_range(result.uses()));
  IRBuilder<> builder(result.getNextNode());
  Value *flushed = flushIf(builder, &result, isTiny);
  for (Use *use : uses)
    use->set(flushed);
}

Instruction *flushResult(Instruction &result, Rounded rounded) {
  if (rounded == Rounded::Exactly) {
    flushUses(result, nullptr);
    return nullptr;
  }
  // An operand that overflows when doubled gives no tiny result but zero.
  IRBuilder<> builder(&result);
  Instruction *twice = result.clone();
  const unsigned factor = match(&result, m_FMul(m_Value(), m_Constant())) ? 1 : 0;
  twice->setOperand(
      factor, scale(builder, result.getOperand(factor), rounded == Rounded::Reciprocal ? 0.5 : 2));
  if (rounded == Rounded::MultiplyAdd)
    twice->setOperand(2, scale(builder, result.getOperand(2), 2));
  builder.Insert(twice, "twice");
  flushUses(result, builder.CreateFCmpOLT(magnitude(builder, twice),
                                          ConstantFP::get(result.getType(), 0x1p-125)));
  return twice;
}

static void flushArithmetic(Instruction &result) {
  Value *dividend = nullptr, *divisor = nullptr;
  if (match(&result, m_FDiv(m_Value(dividend), m_Value(divisor)))) {
    // This saves a second division. No quotient rounds up to a power of two.
    IRBuilder<> builder(&result);
    Value *scaled = magnitude(builder, scale(builder, dividend, 0x1p126));
    flushUses(result, builder.CreateFCmpOLT(scaled, magnitude(builder, divisor)));
  } else if (isa<IntrinsicInst>(result)) {
    flushResult(result, Rounded::MultiplyAdd);
  } else {
    const bool rounds = result.getOpcode() == Instruction::FMul || isa<FPTruncInst>(result);
    flushResult(result, rounds ? Rounded::InProportion : Rounded::Exactly);
  }
}

/// Emits the flush of `value` just after its definition.
static Value *flush(Function &function, Value *value) {
  IRBuilder<> builder(&function.getEntryBlock(),
                      function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  if (auto *definition = dyn_cast<Instruction>(value))
    if (std::optional<BasicBlock::iterator> after = definition->getInsertionPointAfterDef())
      builder.SetInsertPoint(*after);
  return createFlush(builder, value);
}

static void flushOperations(Function &function, bool arithmeticToo) {
  SmallVector<Use *> operands;
  SmallVector<Instruction *> results;
  for (Instruction &instruction : instructions(function)) {
    const Effect effect = arithmeticToo ? effectOf(instruction) : Effect::None;
    if (effect == Effect::None && !signOperationShows(instruction))
      continue;
    for (Use &operand : instruction.operands())
      if (isFloat(operand) && mayBeDenormal(operand))
        operands.push_back(&operand);
    if (effect == Effect::Computes && isFloat(&instruction))
      results.push_back(&instruction);
  }

  DenseMap<Value *, Value *> flushedForms;
  for (Use *operand : operands) {
    Value *&flushed = flushedForms[*operand];
    if (!flushed)
      flushed = flush(function, *operand);
    operand->set(flushed);
  }
  for (Instruction *result : results)
    flushArithmetic(*result);
}

void flushDenormals(Function &function) { flushOperations(function, true); }

void flushSignOperations(Function &function) { flushOperations(function, false); }

} // namespace cucc::codegen
