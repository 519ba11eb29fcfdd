// Whole-vector loads and stores are by far the fastest accesses, so the planner first looks for
// runs of lanes whose addresses lie close together. Failing that, it may pick the lanes' elements
// out of a few registers. It falls back on a gather, or on an access for each lane.
//
// A run is accessed from the address of its first lane. That lane may be inactive, and its index
// may have wrapped around:
//
//   unsigned i = threadIdx.x - 1;  if (threadIdx.x > 0) ... a[i] ...
//
// If the arithmetic cannot overflow in an active lane, it can be redone in 64 bits, which gives the
// address that the first lane would have had. Otherwise the gang tests for wrapping at run time.
//
// The address may also come from a load, as in a[rows[threadIdx.y] + threadIdx.x]. So a load that
// gives a run one value must give it to the inactive lanes of that run too.

#include "codegen/simd/analysis/AccessPlan.h"

#include "codegen/ir/Globals.h"
#include "codegen/ir/LinearAddress.h"
#include "codegen/ir/MemoryOperands.h"
#include "codegen/ir/PortableIr.h"
#include "codegen/ir/Vectors.h"
#include "codegen/simd/analysis/Proximity.h"
#include "codegen/simd/kernel/Scratch.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

using Method = AccessPlan::Method;
using Proof = Runs::Proof;

/// Shorter runs save nothing over an access for each lane.
constexpr unsigned kShortestRun = 4;
/// Shuffles beat a gather while a span has at most this many elements for each element that is
/// used.
constexpr int64_t kMaxSpread = 4;
/// The number of shuffles grows with the square of the registers in a span. With more registers
/// than this, it costs less to access each lane's fields separately.
constexpr unsigned kMaxSpanRegisters = 5;
/// Scalar code is best if at most one lane in this many is active, as under `tid % 32 == 0`.
constexpr unsigned kSparseLanes = 8;

/// Whether extending `narrow` to 64 bits is the same as doing its arithmetic in 64 bits.
bool extendsExactly(Value *narrow, bool isSigned, const Divergence &divergence) {
  if (divergence.shapeOfExtended(narrow).isExact())
    return true;
  auto *operation = dyn_cast<BinaryOperator>(narrow);
  if (!operation)
    return false;
  bool cannotOverflow = match(operation, m_DisjointOr(m_Value(), m_Value()));
  if (isa<OverflowingBinaryOperator>(operation))
    cannotOverflow =
        isSigned ? operation->hasNoSignedWrap()
                 : operation->hasNoUnsignedWrap() && !match(operation->getOperand(1), m_Negative());
  return cannotOverflow && all_of(operation->operands(), [&](Value *operand) {
           return extendsExactly(operand, isSigned, divergence);
         });
}

/// Whether the 64-bit `value` has an exact stride, once its narrow arithmetic is done in 64 bits.
bool hasExactStride(Value *value, const Divergence &divergence) {
  if (divergence.shapeOf(value).isExact())
    return true;
  if (Value *narrow = nullptr; match(value, m_ZExtOrSExt(m_Value(narrow))))
    return extendsExactly(narrow, match(value, m_SExtLike(m_Value())), divergence);
  return isa<GetElementPtrInst, BinaryOperator, PtrToIntInst, IntToPtrInst>(value) &&
         all_of(cast<Instruction>(value)->operands(), [&](Value *operand) {
           return operand->getType()->isPointerTy() || operand->getType()->isIntegerTy(64)
                      ? hasExactStride(operand, divergence)
                      : divergence.isUniform(operand);
         });
}

/// Plans the parts of one instruction.
struct Planner {
  Instruction &instruction;
  Value *pointer;
  Constant *mask;
  const Divergence &divergence;
  const Target &target;

  const DataLayout &layout = instruction.getDataLayout();
  const unsigned width = divergence.width;
  const Shape shape = divergence.shapeOf(pointer);
  const bool allActive = mask && mask->isAllOnesValue();
  /// Whether each lane's address is a known, constant distance from that of its run's first lane.
  const bool isStrided = allActive && shape.run >= kShortestRun && shape.isExact();
  /// Whether later accesses may rely on the value that this load gives to inactive lanes.
  const bool feedsInactiveLanes =
      !allActive && isa<LoadInst>(instruction) && shape.isConstantOver(kShortestRun);

  void planParts(Type *type, int64_t offset, SmallVectorImpl<AccessPlan> &plans) const {
    if (!type->isAggregateType()) {
      Type *element = type->getScalarType();
      const unsigned fields = std::max(1U, partCount(type));
      const int64_t bytes = layout.getTypeStoreSize(element);
      // Where the fields of neighbouring lanes overlap, they are best accessed one at a time.
      const bool overlaps = shape.stride != 0 && std::abs(shape.stride) < bytes * fields;
      if (!type->isVectorTy() || (!overlaps && PowerOf2Ceil(fields) <= width)) {
        const Align alignment =
            commonAlignment(getLoadStoreAlignment(&instruction), offset | bytes);
        plans.push_back(plan(
            {pointer, offset, element, fields, bytes, alignment, isa<StoreInst>(instruction)}));
        return;
      }
    }
    auto *structure = dyn_cast<StructType>(type);
    for (const unsigned index : seq(partCount(type))) {
      Type *part = partType(type, index);
      planParts(part,
                offset + (structure ? layout.getStructLayout(structure)->getElementOffset(index)
                                    : index * layout.getTypeAllocSize(part)),
                plans);
    }
  }

  AccessPlan plan(const Access &access) const {
    auto isActive = [&](unsigned lane) { return !mask->getAggregateElement(lane)->isNullValue(); };
    if (mask && !feedsInactiveLanes && count_if(seq(width), isActive) * kSparseLanes <= width)
      return {.access = access,
              .method = Method::FewLanes,
              .lanes = filter_to_vector(seq(width), isActive)};

    // Fields that fit in a word are loaded as one.
    const bool isPacked = !access.isStore && access.fields > 1 &&
                          access.bytes * access.fields <= 4 && isWholeBytes(access);
    const bool hasGather = (isPacked             ? 4
                            : access.fields == 1 ? access.bytes
                                                 : 0) >=
                           (access.isStore ? target.leastScatterBytes : target.leastGatherBytes);
    const Method general = isStrided   ? Method::Strided
                           : hasGather ? Method::Gather
                                       : Method::Indexed;
    AccessPlan plan{access, general, findRuns(access)};
    plan.masksFields = !isPowerOf2_32(access.fields) && access.bytes >= target.leastMaskedBytes;
    if (!plan.runs && !feedsInactiveLanes)
      planIrregular(plan);
    if (!plan.runs)
      return plan;
    const Runs &runs = *plan.runs;
    plan.method = all_equal(runs.positions)                     ? Method::Broadcast
                  : equal(runs.owners, seq<int>(runs.length())) ? Method::Contiguous
                                                                : Method::Shuffled;
    if (runs.proof >= Proof::WrapTest)
      plan.fallback = general;
    if (runs.proof >= Proof::LaneTest && plan.method != Method::Shuffled && !feedsInactiveLanes &&
        access.bytes >= target.leastMaskedBytes && !divergence.flow.region.isCompact)
      plan.brokenRuns.emplace(
          access, strided(std::min(runs.length(), target.lanesOf(32)), runs.stride), runs.proof);
    return plan;
  }

  bool isWholeBytes(const Access &access) const {
    return layout.getTypeSizeInBits(access.element) == uint64_t(8 * access.bytes);
  }

  bool canLookUp(const Access &access) const {
    return !access.isStore && target.permutedRegisters && width >= lanesInWindow(access, target) &&
           isWholeBytes(access) && isPowerOf2_64(access.bytes) && access.bytes <= 8 &&
           access.fields <= 4 && access.alignment >= uint64_t(access.bytes);
  }

  /// Looks for something quicker than `plan`, whose lanes have no known pattern.
  void planIrregular(AccessPlan &plan) const {
    const Access &access = plan.access;
    const Region &region = divergence.flow.region;
    const unsigned lanes = lanesInWindow(access, target);
    const int64_t laneBytes = access.bytes * access.fields;
    // A test and a second path would only make such code longer.
    if (region.variant == Region::Variant::Edge || isStrided)
      return;
    const auto lookUp = [&](Method method, unsigned bytes) {
      plan.fallback = std::exchange(plan.method, method);
      plan.windowBytes = bytes;
    };
    const unsigned registerBytes = target.vectorBits / 8;
    if (auto *table = dyn_cast<GlobalVariable>(getUnderlyingObject(pointer, /*MaxLookup=*/0));
        canLookUp(access) && table && table->getAlign().valueOrOne() >= uint64_t(access.bytes) &&
        table->getName() != kDynamicSharedName && sizeOf(*table) >= uint64_t(laneBytes) &&
        sizeOf(*table) <= target.permutedRegisters * registerBytes) {
      plan.table = table;
      return lookUp(Method::Table, sizeOf(*table));
    }
    const Proximity proximity = findProximity(pointer, laneBytes, lanes, divergence);
    if (proximity.denseStride == laneBytes && width >= kShortestRun)
      plan.runs = runsIfWorthwhile(
          access, strided(access.fields > 1 ? std::min(lanes, width) : width, laneBytes),
          Proof::Dense);
    else if (canLookUp(access) && !region.isCompact && proximity.spread < registerBytes)
      lookUp(Method::Window, 2 * registerBytes);
  }

  static SmallVector<int64_t> strided(unsigned lanes, int64_t stride) {
    return map_to_vector(seq<int64_t>(lanes), [&](int64_t lane) { return lane * stride; });
  }

  std::optional<Runs> findRuns(const Access &access) const {
    // Shuffles are cheapest a register at a time.
    const bool needsShuffles =
        shape.run < width || (shape.stride != 0 && shape.stride != access.bytes);
    const unsigned longest =
        needsShuffles ? std::min(width, target.lanesOf(std::max<int64_t>(32, access.bytes * 8)))
                      : width;
    if (shape.run < longest || shape.certainty == Certainty::Guess)
      if (const auto offsets = offsetsByRank(longest))
        if (auto runs = runsIfWorthwhile(access, *offsets, Proof::Ranks))
          return runs;

    const unsigned length = feedsInactiveLanes ? shape.run : std::min(shape.run, longest);
    if (length < kShortestRun && !divergence.isUniform(pointer))
      return std::nullopt;
    const Proof proof = shape.certainty == Certainty::Guess   ? Proof::LaneTest
                        : hasExactStride(pointer, divergence) ? Proof::Stride
                                                              : Proof::WrapTest;
    return runsIfWorthwhile(access, strided(length, shape.stride), proof);
  }

  /// Returns the offset of each lane from the first lane of a run of `length`. If each term of the
  /// address is constant in a run or depends on the rank alone, the offsets can be computed at
  /// compile time, even when they are as irregular as in a butterfly network.
  std::optional<SmallVector<int64_t>> offsetsByRank(unsigned length) const {
    const LinearAddress address(pointer, layout);
    const size_t ranks = divergence.flow.region.rankCount;
    if (ranks < length || !divergence.shapeOf(address.base).isConstantOver(length))
      return std::nullopt;
    std::vector<int64_t> sums(ranks);
    for (const auto &[term, scale] : address.terms) {
      if (divergence.shapeOf(term.getPointer()).isConstantOver(length))
        continue;
      const std::vector<APInt> &values = divergence.rankValues.of(term.getPointer());
      if (values.empty() || values.front().getBitWidth() > 64)
        return std::nullopt;
      for (const auto &[sum, value] : zip(sums, values))
        sum += uint64_t(scale) * (term.getInt() ? value.getSExtValue() : value.getZExtValue());
    }
    auto offset = [&](size_t rank) { return sums[rank] - sums[alignDown(rank, length)]; };
    if (any_of(seq(ranks), [&](size_t rank) { return offset(rank) != offset(rank % length); }))
      return std::nullopt;
    return map_to_vector(seq<size_t>(length), offset);
  }

  std::optional<Runs> runsIfWorthwhile(const Access &access, ArrayRef<int64_t> offsets,
                                       Proof proof) const {
    const auto [low, high] = std::ranges::minmax(offsets);
    if (uint64_t(high - low) >= offsets.size() * access.bytes * access.fields * kMaxSpread ||
        any_of(offsets, [&](int64_t offset) { return offset % access.bytes != 0; }))
      return std::nullopt;
    Runs runs(access, offsets, proof);
    if (low == high)
      return access.isStore ? std::nullopt : std::optional(runs);
    if (isStrided && access.fields > 1 && runs.owners.size() > kMaxSpanRegisters * runs.length())
      return std::nullopt;

    // The block's own memory has a margin around it, and no other OS thread writes it.
    const bool mayOverrun =
        isBlockPrivate(pointer) && runs.owners.size() * access.bytes <= kPrivateMargin;
    // A mask has one bit for each element, so it cannot describe an element that several lanes
    // share.
    const bool mayMask =
        access.bytes >= target.leastMaskedBytes && (allActive || !runs.hasOverlaps);
    const bool needsMask = !allActive || is_contained(runs.owners, Runs::kNoLane);
    if ((access.isStore && runs.hasOverlaps) || (needsMask && !mayMask && !mayOverrun))
      return std::nullopt;
    // Masked stores are slow without mask registers, so a store overruns instead. A masked load
    // costs nothing extra if some lanes may be inactive anyway, except in time to compile.
    const bool loadsWhole = allActive || !mayMask || divergence.flow.region.isCompact;
    runs.overruns = mayOverrun && (access.isStore ? !target.hasMaskRegisters : loadsWhole);
    return runs;
  }
};

} // namespace

Runs::Runs(const Access &access, ArrayRef<int64_t> offsets, Proof proof)
    : proof(proof), stride(offsets[1]), start(*min_element(offsets)) {
  for (const int64_t offset : offsets)
    positions.push_back(int((offset - start) / access.bytes));
  end = *max_element(positions) + access.fields;
  owners.assign(alignTo(end, length()), kNoLane);
  for (const auto &[lane, position] : enumerate(positions))
    for (int &owner : MutableArrayRef(owners).slice(position, access.fields)) {
      hasOverlaps |= owner != kNoLane;
      owner = int(lane);
    }
}

SmallVector<AccessPlan, 1> planAccess(Instruction &instruction, Constant *mask,
                                      const Divergence &divergence, const Target &target) {
  Value *pointer = pointerOf(instruction);
  if (!isa<LoadInst>(instruction) ? divergence.isUniform(pointer)
                                  : divergence.isUniform(&instruction))
    return {{{}, Method::Once}};
  if (!hasVectorForm(instruction))
    return {{{}, Method::LaneLoop}};
  SmallVector<AccessPlan, 1> plans;
  Planner{instruction, pointer, mask, divergence, target}.planParts(getLoadStoreType(&instruction),
                                                                    0, plans);
  return plans;
}

raw_ostream &operator<<(raw_ostream &stream, const AccessPlan &plan) {
  static constexpr StringLiteral kMethods[] = {"once",       "lane loop", "few lanes", "broadcast",
                                               "contiguous", "shuffled",  "table",     "window",
                                               "gather",     "strided",   "indexed"};
  static constexpr StringLiteral kProofs[] = {"", " by rank", " unless wrapped",
                                              " if guessed right", " if dense"};
  stream << kMethods[size_t(plan.method)];
  if (plan.runs)
    stream << " in runs of " << plan.runs->length() << (plan.runs->overruns ? " with overrun" : "")
           << kProofs[size_t(plan.runs->proof)];
  if (plan.fallback)
    stream << ", else " << kMethods[size_t(*plan.fallback)];
  return stream;
}

} // namespace cucc::codegen
