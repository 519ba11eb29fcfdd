// Checks such as `x < width`, `x > 0` and `min(x, width - 1)` matter only to the blocks at the edge
// of a grid. So the region's caller works out, by interval arithmetic, the least and the greatest
// value that each checked index has in the block. If every check then comes out as it does inside
// the grid, it calls a copy of the region in which the checks are constants and the addresses are
// regular:
//
//   region: if (first + tid < n) A;    =>    if (first + 255 < n) whole: A;  else edge: as before
//
// Correctness rests only on the caller's test. A wrong guess about which side of a check is inside
// the grid merely leaves the copy unused.

#include "codegen/simd/optimise/VersionWholeBlocks.h"

#include "codegen/ir/Editing.h"
#include "codegen/simd/analysis/Dependence.h"
#include "codegen/simd/analysis/RankValues.h"
#include "codegen/simd/kernel/RegionCalls.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

/// The caller's tests pay off only if there are few of them and they replace the checks of many
/// threads.
constexpr unsigned kMinRanks = 16, kMaxChecks = 48;
/// A copy of a longer region would take too long to compile.
constexpr unsigned kMaxInstructions = 1000, kMaxCompactInstructions = 100;
/// A constant bound this small is the near edge of the grid, such as the 0 of `x > 0`.
constexpr int64_t kNearEdge = 16;

/// The bounds have 64 bits, in which sums and products of 32-bit values cannot overflow.
struct Interval {
  Value *low, *high;
};

/// The optimiser writes `max(x - 1, 0)` as a saturating subtraction. This restores the clamp.
void spellOutClamps(Function &region) {
  for (Instruction &instruction : make_early_inc_range(instructions(region))) {
    Value *value = nullptr, *amount = nullptr;
    if (!match(&instruction, m_Intrinsic<Intrinsic::usub_sat>(m_Value(value), m_Value(amount))))
      continue;
    IRBuilder<> builder(&instruction);
    replaceAndErase(instruction,
                    builder.CreateNUWSub(
                        builder.CreateBinaryIntrinsic(Intrinsic::umax, value, amount), amount));
  }
}

class Versioner {
public:
  explicit Versioner(Region &region)
      : region(region), builder(&region.call()), rankValues(region), inside(builder.getTrue()) {}

  void run(SimdKernel &kernel) {
    spellOutClamps(region.function());
    for (Instruction *instruction : reachableInstructions(region.function()))
      if (outcomes.size() < kMaxChecks)
        if (Value *outcome = assume(*instruction))
          outcomes[instruction] = outcome;
    if (outcomes.empty())
      return;

    ValueToValueMapTy copies;
    const Region &whole = kernel.addLike(region, *CloneFunction(&region.function(), copies));
    for (const auto &[check, outcome] : outcomes)
      copies[check]->replaceAllUsesWith(isa<Constant>(outcome) ? outcome : &*copies[outcome]);
    region.variant = Region::Variant::Edge;
    callInsteadIf(region, inside, whole);
  }

private:
  /// Adds a comparison to the caller's test of whether the block is inside the grid.
  void require(CmpInst::Predicate predicate, Value *left, Value *right) {
    inside = builder.CreateAnd(builder.CreateICmp(predicate, left, right), inside);
  }

  Value *insideValue(Value *value) const {
    Value *outcome = outcomes.lookup(value);
    return outcome ? outcome : value;
  }

  bool isRankOnly(Value *value) { return !isa<Constant>(value) && !rankValues.of(value).empty(); }

  /// Whether intervalOf can follow `value`.
  bool isIndex(Value *value, unsigned depth = 0) {
    constexpr unsigned kMaxDepth = 8;
    if (!value->getType()->isIntegerTy(32) && !value->getType()->isIntegerTy(64))
      return false;
    if (isKnownToCaller(region, value) || isRankOnly(value))
      return true;
    Value *left = nullptr, *right = nullptr;
    if (insideValue(value) != value)
      return isIndex(insideValue(value), depth);
    if (match(value, m_ZExtOrSExt(m_Value(left))))
      return isIndex(left, depth);
    const bool narrow = value->getType()->isIntegerTy(32);
    return depth < kMaxDepth &&
           (match(value, m_AddLike(m_Value(left), m_Value(right))) ||
            match(value, m_Sub(m_Value(left), m_Value(right))) ||
            (narrow && match(value, m_Mul(m_Value(left), m_Value(right)))) ||
            (narrow &&
             match(value, m_Shl(m_Value(left), m_CombineAnd(m_ConstantInt(), m_Value(right)))))) &&
           isIndex(left, depth + 1) && isIndex(right, depth + 1);
  }

  /// Returns the interval of `value`, and makes the caller test that it lies in [0, limit].
  Interval bounded(Value *value, int64_t limit) {
    const Interval interval = intervalOf(value);
    require(CmpInst::ICMP_SGE, interval.low, builder.getInt64(0));
    require(CmpInst::ICMP_SLE, interval.high, builder.getInt64(limit));
    return interval;
  }

  Interval intervalOf(Value *value) {
    if (const auto known = intervals.find(value); known != intervals.end())
      return known->second;
    const Interval interval = compute(value);
    return intervals[value] = interval;
  }

  /// Emits the interval of the mathematically exact result, without wrapping. The program computes
  /// only the low bits of that result.
  Interval compute(Value *value) {
    // Sums of a few values up to this size cannot overflow.
    constexpr int64_t kLargestWide = int64_t{1} << 48;
    if (isKnownToCaller(region, value)) {
      Value *only =
          builder.CreateSExt(evaluateInCaller(builder, region, value), builder.getInt64Ty());
      if (value->getType()->isIntegerTy(64))
        require(CmpInst::ICMP_ULT, builder.CreateAdd(only, builder.getInt64(kLargestWide)),
                builder.getInt64(2 * kLargestWide));
      return {only, only};
    }
    if (isRankOnly(value)) {
      const auto [low, high] = std::ranges::minmax(
          rankValues.of(value), [](const APInt &a, const APInt &b) { return a.slt(b); });
      if (!low.isSignedIntN(32) || !high.isSignedIntN(32))
        inside = builder.getFalse();
      return {builder.getInt(low.sext(64)), builder.getInt(high.sext(64))};
    }
    if (insideValue(value) != value)
      return intervalOf(insideValue(value));
    auto *operation = cast<Instruction>(value);
    Value *left = operation->getOperand(0);
    if (isa<CastInst>(operation))
      return bounded(left, INT32_MAX);
    Value *right = operation->getOperand(1);
    if (operation->getOpcode() == Instruction::Shl)
      right = builder.getInt32(1U << cast<ConstantInt>(right)->getLimitedValue(31));
    if (operation->getOpcode() == Instruction::Mul || operation->getOpcode() == Instruction::Shl) {
      const Interval a = bounded(left, INT32_MAX), b = bounded(right, INT32_MAX);
      Value *high = builder.CreateMul(a.high, b.high);
      require(CmpInst::ICMP_ULE, high, builder.getInt64(kLargestWide));
      return {builder.CreateMul(a.low, b.low), high};
    }
    const Interval a = intervalOf(left), b = intervalOf(right);
    if (operation->getOpcode() == Instruction::Sub)
      return {builder.CreateSub(a.low, b.high), builder.CreateSub(a.high, b.low)};
    // This covers a disjoint `or` too. If its bits do overlap, it is poison, and any value will do.
    return {builder.CreateAdd(a.low, b.low), builder.CreateAdd(a.high, b.high)};
  }

  /// Makes the caller test that `index` is on the given `side` of `bound` in every thread.
  void requireSide(Value *index, CmpInst::Predicate side, Value *bound, bool isSigned) {
    const int64_t limit = index->getType()->isIntegerTy(32) ? INT32_MAX : INT64_MAX;
    const Interval lanes = bounded(index, limit);
    Value *edge = isSigned ? intervalOf(bound).low : bounded(bound, limit).low;
    require(side, ICmpInst::isGT(side) || ICmpInst::isGE(side) ? lanes.low : lanes.high, edge);
  }

  /// If `instruction` is a check, returns its result in blocks inside the grid, and extends the
  /// caller's test to guarantee that result. Otherwise returns null.
  Value *assume(Instruction &instruction) {
    if (Value *flag = nullptr, *likely = nullptr;
        match(&instruction, m_Intrinsic<Intrinsic::expect>(m_Value(flag), m_Value(likely))) &&
        isKnownToCaller(region, flag)) {
      require(CmpInst::ICMP_EQ, evaluateInCaller(builder, region, flag), likely);
      return likely;
    }
    if (!isa<ICmpInst, MinMaxIntrinsic>(instruction))
      return nullptr;
    auto *clamp = dyn_cast<MinMaxIntrinsic>(&instruction);
    CmpInst::Predicate test =
        clamp ? clamp->getPredicate() : cast<ICmpInst>(instruction).getPredicate();
    Value *index = insideValue(instruction.getOperand(0)),
          *bound = insideValue(instruction.getOperand(1));
    if (isKnownToCaller(region, index)) {
      std::swap(index, bound);
      test = clamp ? test : CmpInst::getSwappedPredicate(test);
    }
    if (!isKnownToCaller(region, bound) || isKnownToCaller(region, index) || isRankOnly(index) ||
        !isIndex(index))
      return nullptr;
    const auto *constant = dyn_cast<ConstantInt>(bound);
    const bool above = constant && constant->getValue().slt(kNearEdge);
    const bool asksAbove = ICmpInst::isGT(test) || ICmpInst::isGE(test);
    // `x < n` and `x >= n` are settled by x < n, and `x <= n` and `x > n` by x <= n.
    const bool strictly = ICmpInst::isEquality(test) ||
                          (!clamp && CmpInst::isStrictPredicate(test) == (asksAbove == above));
    const CmpInst::Predicate side = above ? CmpInst::ICMP_SGT : CmpInst::ICMP_SLT;
    requireSide(index, strictly ? side : CmpInst::getNonStrictPredicate(side), bound,
                !CmpInst::isUnsigned(test));
    const bool holds = ICmpInst::isEquality(test) ? test == CmpInst::ICMP_NE : asksAbove == above;
    if (clamp)
      return holds ? index : bound;
    return builder.getInt1(holds);
  }

  Region &region;
  IRBuilder<> builder;
  RankValues rankValues;
  Value *inside; ///< The caller's test so far.
  DenseMap<Value *, Interval> intervals;
  MapVector<Value *, Value *> outcomes; ///< The result of each check inside the grid.
};

} // namespace

void versionWholeBlocks(SimdKernel &kernel, Region &region) {
  if (region.variant == Region::Variant::General && region.rankCount >= kMinRanks &&
      region.function().getInstructionCount() <=
          (region.isCompact ? kMaxCompactInstructions : kMaxInstructions))
    Versioner(region).run(kernel);
}

} // namespace cucc::codegen
