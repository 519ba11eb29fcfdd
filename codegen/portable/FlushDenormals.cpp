// -ftz flushes `float` but not `double`. Setting the CPU's flush-to-zero mode costs nothing, but it
// flushes both. So the mode is used only for a kernel that can reach no operation that needs
// denormals. Other kernels, and device functions, which may run in either mode, flush with explicit
// instructions.
//
// To keep that code small, a value is flushed once, where it is defined, and only if it may be
// denormal. Copies keep their bits: only arithmetic sees the flushed form of a loaded value.
//
// A GPU flushes a result if, rounded to 24 bits, it is below the smallest normal number. The CPU
// rounds the same result to the lower precision of a denormal, which may round it up to the
// smallest normal number. So to decide whether to flush a product, it is computed again scaled by
// two.

#include "codegen/portable/FlushDenormals.h"

#include "codegen/ir/CallGraphEffects.h"
#include "codegen/ir/InlineLate.h"
#include "codegen/library/LinkDeviceLibrary.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

/// The values of an instruction that a GPU flushes.
enum class Flushing {
  None,     ///< The instruction only moves bits, or is not floating point.
  Operands, ///< The result cannot be denormal unless an operand is.
  OperandsAndResult,
};

} // namespace

static bool isFloat(const Value *value) { return value->getType()->getScalarType()->isFloatTy(); }

static Flushing flushingOfIntrinsic(Intrinsic::ID id) {
  if (id == Intrinsic::fma || id == Intrinsic::fmuladd)
    return Flushing::OperandsAndResult;
  constexpr Intrinsic::ID kFlushOperands[] = {
      Intrinsic::ceil,    Intrinsic::floor,      Intrinsic::sqrt,
      Intrinsic::maximum, Intrinsic::maximumnum, Intrinsic::maxnum,
      Intrinsic::minimum, Intrinsic::minimumnum, Intrinsic::minnum};
  return is_contained(kFlushOperands, id) ? Flushing::Operands : Flushing::None;
}

/// Whether `value` is surely a multiple of the smallest normal number, and so not denormal. That
/// holds for a short computation on halves, which are multiples of 2^-24. Rounding never lowers
/// the power of two that a value is a multiple of.
static bool hasNoTinyBits(const Value *value) {
  constexpr int kLeastNormal = -126, kOfHalves = -24, kUnknown = -1000;
  constexpr unsigned kMaxDepth = 8;
  const auto lowestBit = [](const auto &self, const Value *each, unsigned depth) -> int {
    if (const auto *extended = dyn_cast<FPExtInst>(each))
      return extended->getSrcTy()->isHalfTy() ? kOfHalves : kUnknown;
    const auto *step = dyn_cast<BinaryOperator>(each);
    if (!step || depth == kMaxDepth ||
        !is_contained({Instruction::FAdd, Instruction::FSub, Instruction::FMul}, step->getOpcode()))
      return kUnknown;
    const int left = self(self, step->getOperand(0), depth + 1);
    if (left < kLeastNormal)
      return kUnknown;
    const int right = self(self, step->getOperand(1), depth + 1);
    return step->getOpcode() == Instruction::FMul ? left + right : std::min(left, right);
  };
  return lowestBit(lowestBit, value, 0) >= kLeastNormal;
}

/// Whether a constant operand keeps the result from being denormal, given that no operand is
/// denormal.
static bool staysNormal(const Instruction &instruction) {
  // A sum with a term this large is tiny only if the other term nearly cancels it. The other term
  // then has no bits as low as a denormal's, even if it is an unrounded product.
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

static Flushing flushingOf(const Instruction &instruction) {
  if (staysNormal(instruction) || (isa<BinaryOperator>(instruction) && hasNoTinyBits(&instruction)))
    return Flushing::Operands;
  if (const auto *intrinsic = dyn_cast<IntrinsicInst>(&instruction))
    return flushingOfIntrinsic(intrinsic->getIntrinsicID());
  if (const auto *call = dyn_cast<CallInst>(&instruction)) {
    if (const Function *step = call->getCalledFunction(); isMathStep(step))
      return isInlinedLate(*step, kScale) ? Flushing::OperandsAndResult : Flushing::Operands;
    StringRef callee = call->getCalledOperand()->getName();
    return callee.starts_with(kSleefPrefix) ? Flushing::OperandsAndResult : Flushing::None;
  }
  if (isa<BinaryOperator>(instruction) || (isa<FPTruncInst>(instruction) && isFloat(&instruction)))
    return Flushing::OperandsAndResult;
  if (const auto *comparison = dyn_cast<FCmpInst>(&instruction))
    return is_contained({FCmpInst::FCMP_ORD, FCmpInst::FCMP_UNO}, comparison->getPredicate())
               ? Flushing::None
               : Flushing::Operands;
  return isa<FPExtInst>(instruction) ? Flushing::Operands : Flushing::None;
}

static bool isSignOperation(const Value *value) {
  return isa<UnaryOperator>(value) || match(value, m_FAbs(m_Value()));
}

/// A GPU flushes in negation and fabs too. This flush is observable unless only arithmetic uses the
/// result.
static bool isVisibleSignOperation(const Instruction &instruction) {
  return isSignOperation(&instruction) && any_of(instruction.users(), [](const User *user) {
           return flushingOf(*cast<Instruction>(user)) == Flushing::None && !isSignOperation(user);
         });
}

bool mayFlush(const Instruction &instruction) {
  return (flushingOf(instruction) != Flushing::None || isSignOperation(&instruction)) &&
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
    else if (flushingOf(*source) == Flushing::None && !isa<SIToFPInst, UIToFPInst>(source))
      return true;
  }
  return false;
}

Value *createFlush(IRBuilderBase &builder, Value *value, Value *isTiny) {
  Value *bits =
      builder.CreateBitCast(value, value->getType()->getWithNewType(builder.getInt32Ty()));
  if (!isTiny)
    isTiny = builder.CreateIsNull(builder.CreateAnd(bits, 0x7f800000));
  Value *flushed = builder.CreateSelect(isTiny, builder.CreateAnd(bits, 0x80000000), bits);
  return builder.CreateBitCast(flushed, value->getType());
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
  Value *flushed = createFlush(builder, &result, isTiny);
  for (Use *use : uses)
    use->set(flushed);
}

Instruction *flushResult(Instruction &result, Underflow underflow) {
  if (underflow == Underflow::Exact) {
    flushUses(result, nullptr);
    return nullptr;
  }
  // Doubling may overflow an operand, but an operand that large cannot give a tiny result other
  // than zero.
  IRBuilder<> builder(&result);
  Instruction *twice = result.clone();
  const unsigned factor = match(&result, m_FMul(m_Value(), m_Constant())) ? 1 : 0;
  twice->setOperand(factor, scale(builder, result.getOperand(factor),
                                  underflow == Underflow::Reciprocal ? 0.5 : 2));
  if (underflow == Underflow::MultiplyAdd)
    twice->setOperand(2, scale(builder, result.getOperand(2), 2));
  builder.Insert(twice, "twice");
  flushUses(result, builder.CreateFCmpOLT(magnitude(builder, twice),
                                          ConstantFP::get(result.getType(), 0x1p-125)));
  return twice;
}

static void flushArithmetic(Instruction &result) {
  Value *dividend = nullptr, *divisor = nullptr;
  if (match(&result, m_FDiv(m_Value(dividend), m_Value(divisor)))) {
    // No quotient rounds up to a power of two, so comparing the operands saves a second division.
    IRBuilder<> builder(&result);
    Value *scaled = magnitude(builder, scale(builder, dividend, 0x1p126));
    flushUses(result, builder.CreateFCmpOLT(scaled, magnitude(builder, divisor)));
  } else if (isa<IntrinsicInst>(result)) {
    flushResult(result, Underflow::MultiplyAdd);
  } else {
    const bool rounds = result.getOpcode() == Instruction::FMul || isa<FPTruncInst>(result);
    flushResult(result, rounds ? Underflow::Proportional : Underflow::Exact);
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

/// Inserts explicit flushes into `function`. Without `arithmeticToo`, it handles only negation and
/// fabs, which the CPU's flush-to-zero mode does not affect.
static void flushOperations(Function &function, bool arithmeticToo) {
  SmallVector<Use *> operands;
  SmallVector<Instruction *> results;
  for (Instruction &instruction : instructions(function)) {
    const Flushing flushing = arithmeticToo ? flushingOf(instruction) : Flushing::None;
    if (flushing == Flushing::None && !isVisibleSignOperation(instruction))
      continue;
    for (Use &operand : instruction.operands())
      if (isFloat(operand) && mayBeDenormal(operand))
        operands.push_back(&operand);
    if (flushing == Flushing::OperandsAndResult && isFloat(&instruction))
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

/// Whether `instruction` does arithmetic on doubles. Casts do not count, because a denormal double
/// converts to zero in either mode.
static bool computesOnDoubles(const Instruction &instruction) {
  return isa<BinaryOperator, FCmpInst, CallInst, AtomicRMWInst>(instruction) &&
         any_of(instruction.operand_values(), [](const Value *operand) {
           return operand->getType()->getScalarType()->isDoubleTy();
         });
}

/// Whether `instruction` tests a float's bits for zero. The optimiser may later turn this test into
/// a comparison with zero, which the CPU's mode would affect.
static bool testsBitsForZero(const Instruction &instruction) {
  return match(&instruction, m_ICmp(m_And(m_BitCast(m_Value()), m_MaxSignedValue()), m_Zero()));
}

/// A GPU's atomic addition in shared memory keeps denormals, whatever -ftz says.
static bool addsAtomicallyInShared(const Instruction &instruction) {
  const auto *update = dyn_cast<AtomicRMWInst>(&instruction);
  return update && update->getType()->isFloatTy() && isBlockPrivate(update->getPointerOperand());
}

static bool needsDenormals(Function *function) {
  return isInlinedLate(*function, kKeepsDenormals) ||
         any_of(instructions(*function), [](const Instruction &instruction) {
           return computesOnDoubles(instruction) || testsBitsForZero(instruction) ||
                  addsAtomicallyInShared(instruction);
         });
}

void flushDenormals(Module &module) {
  const CallGraphEffects callGraph(module);
  for (Function &function : module) {
    function.removeFnAttr(Attribute::NoImplicitFloat);
    if (function.isDeclaration() || isInlinedLate(function, kKeepsDenormals) ||
        isMathStep(&function))
      continue;
    const bool cpuFlushes = isKernel(function) && !(callGraph.effects(function) & kLeavesTheUnit) &&
                            none_of(callGraph.functionsFrom(function), needsDenormals);
    if (cpuFlushes)
      function.addFnAttr(kCpuFlushesAttribute);
    flushOperations(function, /*arithmeticToo=*/!cpuFlushes);
  }
}

} // namespace cucc::codegen
