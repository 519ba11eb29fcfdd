// The rules by which shapes combine. Most index arithmetic is linear and keeps its stride.
// Division, remainder, masks and comparisons cut a run into shorter runs, within which known
// alignment rules out a carry into the high bits. For example, with 64 lanes, `rank % 16` has runs
// of 16 with stride 1 and `rank / 16` is constant in runs of 16.

#include "codegen/simd/analysis/Shape.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

#include <algorithm>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

/// A larger stride counts as varying, which keeps products of strides from overflowing.
constexpr int64_t kMaxStride = int64_t{1} << 24;
constexpr unsigned kAllZeros = 64;
/// Shorter runs are worth less than a guess about the whole gang.
constexpr unsigned kUsefulRun = 4;
/// If a quotient changes, or a remainder wraps, at most once in this many lanes, the analysis
/// guesses that it does not do so within a gang.
constexpr unsigned kLongPeriod = 32;

using ShapeOf = function_ref<Shape(const Value *)>;

/// Gives all varying shapes the same representation, so that they compare equal.
Shape normalised(Shape shape) {
  return shape.run == 1 || std::abs(shape.stride) > kMaxStride ? Shape() : shape;
}

Shape guess(Shape like, int64_t stride) {
  return normalised({like.run, stride, 0, Certainty::Guess});
}

/// A gang tests only one value for wrapping, so combining two values that may wrap gives a guess.
Certainty combine(Certainty a, Certainty b) {
  return a == Certainty::UnlessWrapped && b == a ? Certainty::Guess : std::max(a, b);
}

Shape add(Shape a, Shape b) {
  const unsigned run = std::min(a.run, b.run);
  return normalised({run, a.stride + b.stride, std::min(a.within(run).zeros, b.within(run).zeros),
                     combine(a.certainty, b.certainty)});
}

Shape scale(Shape shape, int64_t factor) {
  if (shape.stride != 0 && (factor > kMaxStride || factor < -kMaxStride))
    return {};
  shape.stride *= factor;
  shape.zeros = std::min(kAllZeros, shape.zeros + countr_zero(uint64_t(factor)));
  return normalised(shape);
}

/// The longest runs in which only the low `bits` bits of `shape` vary.
Shape varyingBelow(Shape shape, unsigned bits) {
  for (unsigned run = shape.run; run > 1; run /= 2) {
    Shape part = shape.within(run);
    part.zeros = std::min(part.zeros, bits);
    if (part.isCarryFree())
      return part;
  }
  return {};
}

/// Any function of values that are constant in a run is constant in it.
Shape ofAnyFunction(const Instruction &instruction, ShapeOf shapeOf) {
  Shape result{~0U};
  for (const Value *operand : instruction.operands()) {
    const Shape shape = shapeOf(operand);
    if (shape.stride != 0)
      return {};
    result.run = std::min(result.run, shape.run);
    if (!shape.isExact())
      result.certainty = Certainty::Guess;
  }
  return normalised(result);
}

Shape quotient(Shape dividend, uint64_t divisor) {
  if (dividend.stride > 0 && dividend.stride % divisor == 0) {
    if (!dividend.isCarryFree())
      return guess(dividend, dividend.stride / divisor);
    const unsigned shift = Log2_64(divisor);
    return {dividend.run, int64_t(dividend.stride / divisor),
            isPowerOf2_64(divisor) ? dividend.zeros - shift : 0};
  }
  if (const Shape part = varyingBelow(dividend, countr_zero(divisor)); part.run >= kUsefulRun)
    return {part.run};
  return divisor >= uint64_t(std::abs(dividend.stride)) * kLongPeriod ? guess(dividend, 0)
                                                                      : Shape();
}

Shape remainder(Shape dividend, uint64_t divisor) {
  if (const Shape part = varyingBelow(dividend, countr_zero(divisor)); part.run >= kUsefulRun)
    return part;
  return divisor >= kLongPeriod ? guess(dividend, dividend.stride) : Shape();
}

Shape ofDivision(const Instruction &division, ShapeOf shapeOf) {
  const Value *dividend = division.getOperand(0), *divisor = division.getOperand(1);
  const unsigned opcode = division.getOpcode();
  const bool isRemainder = opcode == Instruction::URem || opcode == Instruction::SRem;
  const Shape shape = shapeOf(dividend);
  const APInt *constant = nullptr;
  if (!match(divisor, m_APInt(constant)) || !constant->isStrictlyPositive() ||
      (division.isShift() && constant->uge(63))) {
    // Kernels divide like this to split a flat index into a row and a column, and a row is usually
    // longer than a gang.
    const bool splitsIndex = !division.isShift() && shapeOf(divisor).isConstantOver(shape.run);
    return splitsIndex ? guess(shape, isRemainder ? shape.stride : 0) : Shape();
  }
  const uint64_t amount = constant->getLimitedValue();
  Shape result = isRemainder ? remainder(shape, amount)
                             : quotient(shape, division.isShift() ? uint64_t{1} << amount : amount);
  // Signed division rounds toward zero, so the runs of negative values are not aligned.
  if ((opcode == Instruction::SDiv || opcode == Instruction::SRem) &&
      !isKnownNonNegative(dividend, division.getDataLayout()))
    return guess(result, result.stride);
  return result;
}

uint64_t applyBitwise(unsigned opcode, uint64_t a, uint64_t b) {
  return opcode == Instruction::And ? a & b : opcode == Instruction::Or ? a | b : a ^ b;
}

/// In a carry-free run, the operation acts independently on the high bits, which the lanes share,
/// and on each lane's low bits.
Shape bitwiseWithConstant(unsigned opcode, Shape shape, uint64_t constant) {
  for (unsigned run = shape.run; run >= kUsefulRun; run /= 2) {
    const Shape part = shape.within(run);
    if (!part.isCarryFree())
      continue;
    const uint64_t low = NextPowerOf2(part.stride * (run - 1)) - 1;
    auto at = [&](unsigned lane) {
      return applyBitwise(opcode, part.stride * lane, constant & low);
    };
    const int64_t stride = at(1) - at(0);
    if (!all_of(seq(run), [&](unsigned lane) { return at(lane) == at(0) + stride * lane; }))
      continue;
    const unsigned zeros = opcode == Instruction::And
                               ? std::max<unsigned>(part.zeros, countr_zero(constant & ~low))
                               : std::min<unsigned>(part.zeros, countr_zero(constant));
    return {run, stride, zeros};
  }
  const bool takesRemainder =
      opcode == Instruction::And && countr_one(constant) >= countr_zero(kLongPeriod);
  return takesRemainder ? guess(shape, shape.stride) : Shape();
}

Shape ofBitwise(const Instruction &operation, ShapeOf shapeOf) {
  const Value *lanes = operation.getOperand(0), *other = operation.getOperand(1);
  if (shapeOf(lanes).stride == 0)
    std::swap(lanes, other);
  const Shape shape = shapeOf(lanes), mask = shapeOf(other);
  if (mask.stride != 0 || mask.isVarying())
    return {};
  const unsigned opcode = operation.getOpcode();
  if (const APInt *constant = nullptr; match(other, m_APInt(constant)))
    return bitwiseWithConstant(opcode, shape, constant->getLoBits(64).getZExtValue());
  if (const Shape part = varyingBelow(shape.within(mask.run), mask.zeros);
      part.run >= kUsefulRun && mask.isExact())
    return opcode == Instruction::And ? Shape{part.run} : part;
  // An unknown mask mostly leaves the low bits alone, as in a butterfly network or a ring buffer.
  const bool testsOneBit =
      opcode == Instruction::And && isKnownToBeAPowerOfTwo(other, operation.getDataLayout(), true);
  return guess(shape.within(mask.run), testsOneBit ? 0 : shape.stride);
}

Shape ofComparison(const ICmpInst &comparison, ShapeOf shapeOf) {
  Shape shape = shapeOf(comparison.getOperand(0));
  const Value *bound = comparison.getOperand(1);
  CmpInst::Predicate predicate = comparison.getPredicate();
  if (shape.stride == 0) {
    shape = shapeOf(bound);
    bound = comparison.getOperand(0);
    predicate = comparison.getSwappedPredicate();
  }
  Shape limit = shapeOf(bound);
  if (comparison.isEquality() || !limit.isConstantOver(2))
    return {};
  if (ICmpInst::isGT(predicate) || ICmpInst::isLE(predicate)) {
    const APInt *constant = nullptr;
    limit.zeros = match(bound, m_APInt(constant)) ? constant->countr_one() : 0;
  }
  return {varyingBelow(shape.within(limit.run), limit.zeros).run};
}

/// Returns the range that `value` has in every lane. Flags such as nsw are not trusted, since they
/// need not hold in inactive lanes. Nor is the rank's range attribute, since the last gang may run
/// past the last rank.
ConstantRange rangeOf(const Value *value, const Value *rank, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 6, kMaxRanks = 4096;
  const unsigned bits = value->getType()->getIntegerBitWidth();
  if (const auto *constant = dyn_cast<ConstantInt>(value))
    return constant->getValue();
  if (const auto *parameter = dyn_cast<Argument>(value))
    return parameter == rank ? ConstantRange(APInt(bits, 0), APInt(bits, kMaxRanks))
                             : parameter->getRange().value_or(ConstantRange::getFull(bits));
  if (const auto *binary = dyn_cast<BinaryOperator>(value); binary && depth < kMaxDepth) {
    const bool adds = match(binary, m_DisjointOr(m_Value(), m_Value()));
    return rangeOf(binary->getOperand(0), rank, depth + 1)
        .binaryOp(adds ? Instruction::Add : binary->getOpcode(),
                  rangeOf(binary->getOperand(1), rank, depth + 1));
  }
  return ConstantRange::getFull(bits);
}

Shape ofAddress(const GetElementPtrInst &address, const Value *rank, ShapeOf shapeOf) {
  Shape shape = shapeOf(address.getPointerOperand());
  for (auto step = gep_type_begin(address); step != gep_type_end(address); ++step)
    if (!step.isStruct())
      shape = add(shape, scale(extend(step.getOperand(), shapeOf(step.getOperand()), rank),
                               step.getSequentialElementStride(address.getDataLayout())));
  shape.zeros = 0;
  return shape;
}

Shape ofSelect(const SelectInst &select, ShapeOf shapeOf) {
  const Shape condition = shapeOf(select.getCondition());
  const Shape a = shapeOf(select.getTrueValue()), b = shapeOf(select.getFalseValue());
  if (condition.isConstantOver(kUsefulRun) && a.stride == b.stride)
    return meet(a, b).within(condition.run);
  return mix(a, b);
}

} // namespace

Shape Shape::within(unsigned lanes) const {
  if (lanes >= run)
    return *this;
  const unsigned step = countr_zero(uint64_t(stride * lanes));
  return normalised({lanes, stride, std::min(zeros, step), certainty});
}

bool Shape::isCarryFree() const {
  return isExact() && stride > 0 && bit_width(uint64_t(stride * (run - 1))) <= int(zeros);
}

Shape meet(Shape a, Shape b) {
  if (a.stride != b.stride)
    return {};
  const unsigned run = std::min(a.run, b.run);
  return normalised({run, a.stride, std::min(a.within(run).zeros, b.within(run).zeros),
                     std::max(a.certainty, b.certainty)});
}

Shape mix(Shape a, Shape b) {
  // A strided value is mostly mixed with a uniform one to clamp it, which changes few lanes.
  if (a.stride == 0)
    std::swap(a, b);
  if (a.stride == 0 || (b.stride != 0 && b.stride != a.stride))
    return {};
  return guess(a.within(b.run), a.stride);
}

Shape extend(const Value *narrow, Shape shape, const Value *rank) {
  const unsigned bits = narrow->getType()->getIntegerBitWidth();
  if (shape.stride == 0 || bits >= 64)
    return shape;
  Shape belowSign = shape;
  belowSign.zeros = std::min(shape.zeros, bits - 1);
  if (belowSign.isCarryFree() || (bits == 32 && rangeOf(narrow, rank).isAllNonNegative()))
    return shape;
  shape.certainty =
      bits == 32 ? combine(shape.certainty, Certainty::UnlessWrapped) : Certainty::Guess;
  return shape;
}

Shape transfer(const Instruction &instruction, const Value *rank, ShapeOf shapeOf) {
  const Shape constant = ofAnyFunction(instruction, shapeOf);
  if (!constant.isVarying() || !instruction.getType()->isIntOrPtrTy())
    return constant;
  const Value *first = instruction.getOperand(0);
  const APInt *amount = nullptr;
  switch (instruction.getOpcode()) {
  case Instruction::Or:
    if (!cast<PossiblyDisjointInst>(instruction).isDisjoint())
      return ofBitwise(instruction, shapeOf);
    [[fallthrough]];
  case Instruction::Add:
    return add(shapeOf(first), shapeOf(instruction.getOperand(1)));
  case Instruction::Sub:
    return add(shapeOf(first), scale(shapeOf(instruction.getOperand(1)), -1));
  case Instruction::Mul:
    if (match(instruction.getOperand(1), m_APInt(amount)) && amount->isSignedIntN(32))
      return scale(shapeOf(first), amount->getSExtValue());
    return {};
  case Instruction::Shl:
    if (match(instruction.getOperand(1), m_APInt(amount)) && amount->ult(32))
      return scale(shapeOf(first), int64_t{1} << amount->getZExtValue());
    return {};
  case Instruction::Xor:
    if (match(instruction.getOperand(1), m_AllOnes())) {
      Shape inverse = scale(shapeOf(first), -1);
      inverse.zeros = 0;
      return inverse;
    }
    [[fallthrough]];
  case Instruction::And:
    return ofBitwise(instruction, shapeOf);
  case Instruction::LShr:
  case Instruction::AShr:
  case Instruction::UDiv:
  case Instruction::SDiv:
  case Instruction::URem:
  case Instruction::SRem:
    return ofDivision(instruction, shapeOf);
  case Instruction::SExt:
  case Instruction::ZExt:
  case Instruction::IntToPtr:
    return extend(first, shapeOf(first), rank);
  case Instruction::Trunc:
    // A very narrow value wraps within a few lanes, so its stride is of little use.
    return instruction.getType()->getIntegerBitWidth() >= 16 ? shapeOf(first) : Shape();
  case Instruction::PtrToInt:
  case Instruction::Freeze:
    return shapeOf(first);
  case Instruction::GetElementPtr:
    return ofAddress(cast<GetElementPtrInst>(instruction), rank, shapeOf);
  case Instruction::ICmp:
    return ofComparison(cast<ICmpInst>(instruction), shapeOf);
  case Instruction::Select:
    return ofSelect(cast<SelectInst>(instruction), shapeOf);
  default:
    const bool saturates = match(&instruction, m_Intrinsic<Intrinsic::usub_sat>()) &&
                           shapeOf(instruction.getOperand(1)).stride == 0;
    const bool clamps = saturates || isa<MinMaxIntrinsic>(instruction);
    return clamps ? mix(shapeOf(first), shapeOf(instruction.getOperand(1))) : Shape();
  }
}

constexpr StringLiteral kRunAttribute = "cucc.run", kStrideAttribute = "cucc.stride";

void setLikelyShape(GlobalVariable &array, Shape shape) {
  array.addAttribute(kRunAttribute, utostr(shape.run));
  array.addAttribute(kStrideAttribute, itostr(shape.stride));
}

Shape likelyShapeIn(const GlobalVariable &array) {
  Shape shape;
  to_integer(array.getAttribute(kRunAttribute).getValueAsString(), shape.run);
  to_integer(array.getAttribute(kStrideAttribute).getValueAsString(), shape.stride);
  return shape.run >= kUsefulRun ? guess(shape, shape.stride) : Shape();
}

raw_ostream &operator<<(raw_ostream &stream, const Shape &shape) {
  if (shape.isVarying())
    return stream << "varying";
  stream << "stride " << shape.stride << " in runs of " << shape.run;
  if (!shape.isExact())
    stream << (shape.certainty == Certainty::Guess ? ", guessed" : ", unless wrapped");
  return stream;
}

} // namespace cucc::codegen
