// A run is accessed from the address of its first lane, which may be off and may have wrapped:
//
//   unsigned i = threadIdx.x - 1;  if (threadIdx.x > 0) ... a[i] ...
//
// Where the arithmetic cannot overflow in a lane that is on, it is redone in 64 bits, which gives
// the address that the first lane would have had. Otherwise the run is tested when it is used.

#include "codegen/simd/widen/Address.h"

#include "codegen/ir/LinearAddress.h"
#include "codegen/ir/Primitives.h"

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

  bool neverWraps(Value *narrow) const { return gang.divergence.shapeOfExtended(narrow).isExact(); }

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

void testGuess(Gang &gang, Value *pointer, int64_t stride, Runs &runs) {
  const unsigned run = runs.offsets.size();
  IRBuilder<> &builder = gang.builder;
  const Indexed indexed = decompose(gang, pointer);
  const auto [base, index, scale] = indexed;
  const int64_t step = stride / scale;
  Value *frozen = builder.CreateFreeze(index);
  Type *type = index->getType()->getScalarType();
  Value *firsts = builder.CreateShuffleVector(
      frozen,
      map_to_vector(seq(gang.width), [&](unsigned lane) { return int(alignDown(lane, run)); }));
  Value *expected = builder.CreateAdd(
      firsts, gang.pattern(type, [&](unsigned lane) { return lane % run * step; }));
  runs.holds = builder.CreateNot(gang.any(gang.onAnd(builder.CreateICmpNE(frozen, expected))));
  if (step * scale != stride)
    runs.holds = builder.getFalse();
  for (unsigned lane = 0; lane < gang.width; lane += run) {
    Value *first = builder.CreateExtractElement(frozen, lane);
    runs.starts.push_back(indexed.at(builder, first));
    if (type->isIntegerTy(32) && step != 0 && !isBlockPrivate(pointer)) {
      Value *last = builder.CreateAdd(first, builder.getInt32(step * (run - 1)));
      runs.holds = builder.CreateAnd(
          runs.holds,
          builder.CreateICmp(step > 0 ? CmpInst::ICMP_SLT : CmpInst::ICMP_SGT, first, last));
    }
  }
}

void emitStarts(Gang &gang, Value *pointer, Shape shape, Runs &runs) {
  IRBuilder<> &builder = gang.builder;
  if (shape.certainty == Certainty::Guess)
    return testGuess(gang, pointer, shape.stride, runs);
  const unsigned run = runs.offsets.size();
  Unwrapper unwrapper(gang);
  const bool exact = unwrapper.canUnwrap(pointer);
  runs.holds = builder.getTrue();
  for (unsigned lane = 0; lane < gang.width; lane += run) {
    Value *first = exact ? unwrapper.unwrap(pointer, lane) : gang.lane(pointer, lane);
    runs.starts.push_back(first);
    if (exact)
      continue;
    Value *span =
        builder.CreatePtrDiff(builder.getInt8Ty(), gang.lane(pointer, lane + run - 1), first);
    Value *unwrapped = builder.CreateICmpEQ(span, builder.getInt64(runs.offsets.back()));
    runs.holds = builder.CreateAnd(builder.CreateFreeze(unwrapped), runs.holds);
  }
}

/// An address whose terms are each constant in a run or computed from the rank alone has offsets
/// that can be worked out now, however irregular, as those of a butterfly network are.
class RankPattern {
public:
  RankPattern(Gang &gang, Value *pointer) : gang(gang), address(pointer, gang.layout) {}

  std::optional<SmallVector<int64_t>> offsets(unsigned run) const {
    const size_t ranks = gang.divergence.flow.region.rankCount;
    std::vector<int64_t> sums(ranks);
    if (ranks < run || !gang.divergence.shapeOf(address.base).isConstantOver(run))
      return std::nullopt;
    for (const auto &[term, scale] : address.terms) {
      if (gang.divergence.shapeOf(term.getPointer()).isConstantOver(run))
        continue;
      const std::vector<APInt> &values = gang.rankValues.of(term.getPointer());
      if (values.empty() || values.front().getBitWidth() > 64)
        return std::nullopt;
      for (const auto &[sum, value] : zip(sums, values))
        sum += uint64_t(scale) * (term.getInt() ? value.getSExtValue() : value.getZExtValue());
    }
    auto relative = [&](size_t rank) { return sums[rank] - sums[alignDown(rank, run)]; };
    if (any_of(seq(ranks), [&](size_t rank) { return relative(rank) != relative(rank % run); }))
      return std::nullopt;
    return map_to_vector(seq<size_t>(run), relative);
  }

  Value *start(unsigned lane) const {
    IRBuilder<> &builder = gang.builder;
    Value *sum = builder.getInt64(address.offset);
    for (const auto &[term, scale] : address.terms) {
      Value *index =
          builder.CreateIntCast(gang.lane(term.getPointer(), lane), sum->getType(), term.getInt());
      sum = builder.CreateAdd(builder.CreateMul(index, builder.getInt64(scale)), sum);
    }
    return builder.CreatePtrAdd(gang.lane(address.base, lane), sum);
  }

private:
  Gang &gang;
  LinearAddress address;
};

} // namespace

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
      return {nullptr, builder.CreatePtrToInt(gang.wide(pointer), gang.wideType(word)), 1};
    step->collectOffset(gang.layout, 64, terms, constant);
    root = step->getPointerOperand();
  }
  Value *base = builder.CreatePtrAdd(gang.uniform(root), builder.getInt(constant));
  SmallVector<std::pair<Value *, int64_t>> varying;
  int64_t common = 8;
  terms.remove_if([](const auto &term) { return term.second.isZero(); });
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

Value *Indexed::at(IRBuilder<> &builder, Value *position) const {
  if (!base)
    return builder.CreateIntToPtr(position,
                                  position->getType()->getWithNewType(builder.getPtrTy()));
  if (scale > 0)
    return builder.CreateGEP(ArrayType::get(builder.getInt8Ty(), scale), base, position);
  Type *type = position->getType()->getWithNewBitWidth(64);
  return builder.CreatePtrAdd(base, builder.CreateMul(builder.CreateSExt(position, type),
                                                      ConstantInt::getSigned(type, scale)));
}

std::optional<Runs> findRuns(Gang &gang, Value *pointer, unsigned longest,
                             function_ref<bool(ArrayRef<int64_t>)> usable) {
  constexpr unsigned kShortestRun = 4;
  const Shape shape = gang.divergence.shapeOf(pointer);
  auto byShape = [&](unsigned run) -> std::optional<Runs> {
    Runs runs{map_to_vector(seq<int64_t>(run), [&](int64_t lane) { return lane * shape.stride; }),
              {}};
    if (run < kShortestRun || !usable(runs.offsets))
      return std::nullopt;
    emitStarts(gang, pointer, shape, runs);
    return runs;
  };
  const unsigned full = std::min(longest, gang.width);
  if (shape.run >= full && shape.certainty != Certainty::Guess)
    return byShape(std::min(shape.run, longest));
  const RankPattern pattern(gang, pointer);
  if (const auto offsets = pattern.offsets(full); offsets && usable(*offsets)) {
    Runs runs{*offsets, {}, gang.builder.getTrue()};
    for (unsigned lane = 0; lane < gang.width; lane += full)
      runs.starts.push_back(pattern.start(lane));
    return runs;
  }
  return byShape(std::min(shape.run, longest));
}

Value *pointerVector(Gang &gang, Value *pointer, int64_t offset) {
  if (gang.isUniform(pointer))
    return gang.splat(
        gang.builder.CreatePtrAdd(gang.uniform(pointer), gang.builder.getInt64(offset)));
  Indexed indexed = decompose(gang, pointer);
  Value *distance = gang.builder.getInt64(offset);
  if (!indexed.base)
    return gang.builder.CreatePtrAdd(gang.wide(pointer), distance);
  indexed.base = gang.builder.CreatePtrAdd(indexed.base, distance);
  return indexed.at(gang.builder, indexed.index);
}

} // namespace cucc::codegen
