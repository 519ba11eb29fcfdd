// A run is accessed from the address of its first lane, which may be off and may have wrapped:
//
//   unsigned i = threadIdx.x - 1;  if (threadIdx.x > 0) ... a[i] ...
//
// Where the arithmetic cannot overflow in a lane that is on, it is redone in 64 bits, which gives
// the address that the first lane would have had. Otherwise the run is tested when it is used.

#include "codegen/simd/widen/Address.h"

#include "codegen/simd/Form.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

#include <numeric>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

/// Computes a lane of a value with every extension moved down to where nothing can wrap.
class Unwrapper {
public:
  explicit Unwrapper(Gang &gang) : gang(gang) {}

  bool canUnwrap(Value *value) const {
    if (gang.divergence.shapeOf(value).isExact())
      return true;
    auto *instruction = dyn_cast<Instruction>(value);
    if (isa<SExtInst, ZExtInst>(instruction))
      return canExtend(instruction->getOperand(0), isSigned(*instruction));
    return isa<GetElementPtrInst, BinaryOperator, PtrToIntInst, IntToPtrInst>(instruction) &&
           all_of(instruction->operands(), [&](Value *operand) {
             return gang.layout.getTypeSizeInBits(operand->getType()) == 64
                        ? canUnwrap(operand)
                        : gang.isUniform(operand);
           });
  }

  Value *unwrap(Value *value, unsigned lane) {
    if (gang.divergence.shapeOf(value).isExact())
      return gang.lane(value, lane);
    auto *instruction = cast<Instruction>(value);
    if (isa<SExtInst, ZExtInst>(instruction))
      return extended(instruction->getOperand(0), isSigned(*instruction), lane);
    return gang.clone(*instruction, [&](Value *operand) { return unwrap(operand, lane); });
  }

private:
  static bool isSigned(const Instruction &extension) {
    return isa<SExtInst>(extension) || extension.hasNonNeg();
  }

  bool neverWraps(Value *narrow) const {
    return extend(narrow, gang.divergence.shapeOf(narrow)).isExact();
  }

  bool canExtend(Value *narrow, bool sign) const {
    if (neverWraps(narrow))
      return true;
    auto *operation = dyn_cast<BinaryOperator>(narrow);
    if (!operation)
      return false;
    const bool exact = isa<OverflowingBinaryOperator>(operation)
                           ? (sign ? operation->hasNoSignedWrap()
                                   : operation->hasNoUnsignedWrap() &&
                                         !match(operation->getOperand(1), m_Negative()))
                           : match(operation, m_DisjointOr(m_Value(), m_Value()));
    return exact && canExtend(operation->getOperand(0), sign) &&
           canExtend(operation->getOperand(1), sign);
  }

  Value *extended(Value *narrow, bool sign, unsigned lane) {
    IRBuilder<> &builder = gang.builder;
    if (neverWraps(narrow))
      return builder.CreateIntCast(gang.lane(narrow, lane), builder.getInt64Ty(), sign);
    auto *operation = cast<BinaryOperator>(narrow);
    Value *left = extended(operation->getOperand(0), sign, lane);
    return builder.CreateBinOp(operation->getOpcode() == Instruction::Or ? Instruction::Add
                                                                         : operation->getOpcode(),
                               left, extended(operation->getOperand(1), sign, lane));
  }

  Gang &gang;
};

/// base + index * scale. The index is 32 bits wide and signed, or 64 bits wide.
struct Indexed {
  Value *base, *index;
  int64_t scale;
};

Value *narrowIndex(Gang &gang, Value *index, int64_t scale, Value *&base) {
  IRBuilder<> &builder = gang.builder;
  Type *type = gang.wideType(builder.getInt32Ty());
  if (index->getType()->getIntegerBitWidth() <= 32)
    return builder.CreateSExt(gang.wide(index), type);
  Value *narrow = nullptr;
  if (!match(index, m_ZExtOrSExt(m_Value(narrow))) || narrow->getType()->getIntegerBitWidth() > 32)
    return ComputeMaxSignificantBits(index, gang.layout) <= 32
               ? builder.CreateTrunc(gang.wide(index), type)
               : gang.wide(index);
  const bool sign = match(index, m_SExtLike(m_Value()));
  Value *wide = builder.CreateIntCast(gang.wide(narrow), type, sign);
  if (sign || narrow->getType()->getIntegerBitWidth() < 32)
    return wide;
  base = builder.CreatePtrAdd(base, builder.getInt64(scale << 31));
  return builder.CreateXor(wide, ConstantInt::get(type, APInt::getSignMask(32)));
}

Indexed decompose(Gang &gang, Value *pointer) {
  IRBuilder<> &builder = gang.builder;
  Type *word = builder.getInt64Ty();
  const bool small = isBlockPrivate(pointer);
  SmallMapVector<Value *, APInt, 4> terms;
  APInt constant(64, 0);
  Value *root = pointer;
  while (!gang.isUniform(root)) {
    auto *step = dyn_cast<GetElementPtrInst>(root);
    if (!step)
      return {Constant::getNullValue(pointer->getType()),
              builder.CreatePtrToInt(gang.wide(pointer), gang.wideType(word)), 1};
    step->collectOffset(gang.layout, 64, terms, constant);
    root = step->getPointerOperand();
  }
  Value *base = builder.CreatePtrAdd(gang.uniform(root), builder.getInt(constant));
  SmallVector<std::pair<Value *, int64_t>> varying;
  int64_t common = 8;
  for (const auto &[index, scale] : terms) {
    if (gang.isUniform(index)) {
      Value *wide = builder.CreateSExtOrTrunc(gang.uniform(index), word);
      base = builder.CreatePtrAdd(base, builder.CreateMul(wide, builder.getInt(scale)));
    } else {
      varying.emplace_back(index, scale.getSExtValue());
      common = std::gcd(common, scale.getSExtValue());
    }
  }
  if (varying.size() == 1 && !small) {
    const auto [index, scale] = varying.front();
    Value *narrow = narrowIndex(gang, index, scale, base);
    return {base, narrow, scale};
  }
  // Offsets within the block's own memory fit 32 bits, whatever their terms do.
  Type *type = gang.wideType(small ? builder.getInt32Ty() : word);
  Value *sum = Constant::getNullValue(type);
  for (const auto &[index, scale] : varying)
    sum = builder.CreateAdd(sum,
                            builder.CreateMul(builder.CreateSExtOrTrunc(gang.wide(index), type),
                                              ConstantInt::getSigned(type, scale / common, true)));
  return {base, sum, common};
}

Value *at(Gang &gang, Value *base, Value *index, int64_t scale) {
  IRBuilder<> &builder = gang.builder;
  if (scale > 0)
    return builder.CreateGEP(ArrayType::get(builder.getInt8Ty(), scale), base, index);
  Type *type = index->getType()->getWithNewBitWidth(64);
  return builder.CreatePtrAdd(base, builder.CreateMul(builder.CreateSExt(index, type),
                                                      ConstantInt::getSigned(type, scale)));
}

void testGuess(Gang &gang, Value *pointer, Runs &runs) {
  IRBuilder<> &builder = gang.builder;
  const auto [base, index, scale] = decompose(gang, pointer);
  if (scale == 0 || runs.stride % scale != 0) {
    runs.holds = builder.getFalse();
    return;
  }
  const int64_t step = runs.stride / scale;
  Value *frozen = builder.CreateFreeze(index);
  Type *type = index->getType()->getScalarType();
  Value *firsts =
      builder.CreateShuffleVector(frozen, map_to_vector(seq(gang.width), [&](unsigned lane) {
                                    return int(alignDown(lane, runs.run));
                                  }));
  Value *expected = builder.CreateAdd(
      firsts, gang.pattern(type, [&](unsigned lane) { return lane % runs.run * step; }));
  runs.holds = builder.CreateNot(gang.any(gang.onAnd(builder.CreateICmpNE(frozen, expected))));
  for (unsigned lane = 0; lane < gang.width; lane += runs.run) {
    Value *first = builder.CreateExtractElement(frozen, lane);
    runs.starts.push_back(at(gang, base, first, scale));
    if (type->isIntegerTy(32) && step != 0 && !isBlockPrivate(pointer)) {
      Value *last = builder.CreateAdd(first, builder.getInt32(step * (runs.run - 1)));
      runs.holds = builder.CreateAnd(
          runs.holds,
          builder.CreateICmp(step > 0 ? CmpInst::ICMP_SLT : CmpInst::ICMP_SGT, first, last));
    }
  }
}

} // namespace

Runs findRuns(Gang &gang, Value *pointer) {
  IRBuilder<> &builder = gang.builder;
  const Shape shape = gang.divergence.shapeOf(pointer);
  Runs runs{shape.run, shape.stride, {}, builder.getTrue()};
  if (shape.certainty == Certainty::Guess) {
    testGuess(gang, pointer, runs);
    return runs;
  }
  Unwrapper unwrapper(gang);
  const bool exact = unwrapper.canUnwrap(pointer);
  for (unsigned lane = 0; lane < gang.width; lane += shape.run) {
    Value *first = exact ? unwrapper.unwrap(pointer, lane) : gang.lane(pointer, lane);
    runs.starts.push_back(first);
    if (exact)
      continue;
    Value *span =
        builder.CreatePtrDiff(builder.getInt8Ty(), gang.lane(pointer, lane + shape.run - 1), first);
    runs.holds = builder.CreateAnd(builder.CreateFreeze(builder.CreateICmpEQ(
                                       span, builder.getInt64(shape.stride * (shape.run - 1)))),
                                   runs.holds);
  }
  return runs;
}

Value *pointerVector(Gang &gang, Value *pointer, int64_t offset) {
  if (gang.isUniform(pointer))
    return gang.splat(
        gang.builder.CreatePtrAdd(gang.uniform(pointer), gang.builder.getInt64(offset)));
  const auto [base, index, scale] = decompose(gang, pointer);
  if (isa<ConstantPointerNull>(base))
    return gang.builder.CreatePtrAdd(gang.wide(pointer), gang.builder.getInt64(offset));
  return at(gang, gang.builder.CreatePtrAdd(base, gang.builder.getInt64(offset)), index, scale);
}

} // namespace cucc::codegen
