#include "codegen/simd/analysis/Streams.h"

#include "codegen/ir/LinearAddress.h"
#include "codegen/simd/analysis/Dependence.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/kernel/RegionCalls.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

/// Trips this close together stay within what the hardware fetches ahead.
constexpr int64_t kNearBytes = 2048;
constexpr int64_t kLineBytes = 64, kMaxStride = 64;
constexpr int kMaxSteps = 40;
constexpr unsigned kShortestRun = 8, kMaxStreams = 48;

/// What a loop adds to `value` on each trip, or null if that is no counter.
Value *stepOf(Value *value, const LoopInfo &loops) {
  auto *phi = dyn_cast<PHINode>(value);
  if (!phi || !loops.isLoopHeader(phi->getParent()))
    return nullptr;
  const Loop &loop = *loops.getLoopFor(phi->getParent());
  Value *step = nullptr;
  return match(phi->getIncomingValueForBlock(loop.getLoopLatch()),
               m_c_Add(m_Specific(phi), m_Value(step))) &&
                 loop.isLoopInvariant(step)
             ? step
             : nullptr;
}

Value *firstValue(Value *counter, const LoopInfo &loops) {
  auto *phi = cast<PHINode>(counter);
  return phi->getIncomingValueForBlock(loops.getLoopFor(phi->getParent())->getLoopPreheader());
}

/// Whether `value` comes from parameters and loop counters alone, by no more than `budget` steps.
bool isPredictable(Value *value, const ControlFlow &flow, int &budget) {
  const LoopInfo &loops = flow.loops;
  auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction || isKnownToCaller(flow.region, value))
    return true;
  if (--budget < 0)
    return false;
  if (Value *step = stepOf(value, loops))
    return isPredictable(step, flow, budget) &&
           isPredictable(firstValue(value, loops), flow, budget);
  return isPure(*instruction) && isSafeToSpeculativelyExecute(instruction) &&
         all_of(instruction->operands(),
                [&](Value *operand) { return isPredictable(operand, flow, budget); });
}

/// `value` in a thread that is well inside the grid, on the first trip of each loop; or after as
/// many steps of each counter as it `advances`.
Value *sample(IRBuilder<> &builder, Value *value, const ControlFlow &flow,
              function_ref<unsigned(const Value *)> advances) {
  const LoopInfo &loops = flow.loops;
  auto again = [&](Value *part) { return sample(builder, part, flow, advances); };
  if (const std::optional<Role> role = flow.region.roleOf(value)) {
    if (role == Role::BlockX)
      return builder.getInt32(1 + advances(value));
    return role == Role::Rank ? builder.getInt32(0) : value;
  }
  if (Value *step = stepOf(value, loops)) {
    Value *first = again(firstValue(value, loops));
    if (!advances(value))
      return first;
    return builder.CreateAdd(
        first, builder.CreateMul(again(step),
                                 ConstantInt::get(step->getType(), advances(value), false, true)));
  }
  auto *instruction = dyn_cast<Instruction>(value);
  if (!instruction)
    return value;
  Instruction *copy = instruction->clone();
  for (Use &operand : copy->operands())
    operand.set(again(operand));
  copy->dropPoisonGeneratingAnnotations();
  return builder.Insert(copy);
}

} // namespace

void prefetchFor(const Instruction &access, IRBuilder<> &builder, Value *address) {
  builder.CreateIntrinsic(Intrinsic::prefetch, address->getType(),
                          {address, builder.getInt32(isa<StoreInst>(access)),
                           /*locality=*/builder.getInt32(3), /*data=*/builder.getInt32(1)});
}

bool Stream::jumpsFar(const Loop &loop) const {
  int64_t bytes = 0;
  for (const auto &[term, scale] : LinearAddress(pointer, access->getDataLayout()).terms) {
    if (loop.isLoopInvariant(term.getPointer()))
      continue;
    const APInt *step = nullptr;
    auto *phi = dyn_cast<PHINode>(term.getPointer());
    if (!phi || phi->getParent() != loop.getHeader() ||
        !match(phi->getIncomingValueForBlock(loop.getLoopLatch()),
               m_Add(m_Specific(phi), m_APInt(step))))
      return true;
    bytes += int64_t(uint64_t(scale) * step->getSExtValue());
  }
  return bytes > kNearBytes || bytes < -kNearBytes;
}

Value *Stream::distance(IRBuilder<> &builder, const ControlFlow &flow,
                        function_ref<bool(const Value *)> isCounter) const {
  Value *before = sample(builder, pointer, flow, [](const Value *) { return false; });
  return builder.CreateFreeze(builder.CreatePtrDiff(
      builder.getInt8Ty(), sample(builder, pointer, flow, isCounter), before));
}

void Stream::prefetch(Value *bytes) const {
  IRBuilder<> builder(access);
  prefetchFor(*access, builder, builder.CreatePtrAdd(pointer, bytes));
}

void Stream::prefetchBefore(Instruction &place) const {
  IRBuilder<> builder(&place);
  prefetchFor(*access, builder, recompute(builder, pointer, [](Value *) { return nullptr; }));
}

Value *endsWithin(IRBuilder<> &builder, const Loop &loop, const ControlFlow &flow, unsigned trips) {
  BasicBlock *exiting = loop.getExitingBlock();
  auto *branch = exiting ? dyn_cast<BranchInst>(exiting->getTerminator()) : nullptr;
  int budget = kMaxSteps;
  if (!branch || !isPredictable(branch->getCondition(), flow, budget))
    return builder.getFalse();
  // The first trip is tried too, as the counter of a huge grid may have wrapped by the last.
  auto endsAt = [&](unsigned trip) {
    Value *taken = sample(builder, branch->getCondition(), flow, [&](const Value *value) {
      return isa<PHINode>(value) && loop.contains(cast<PHINode>(value)) ? trip : 0;
    });
    return loop.contains(branch->getSuccessor(0)) ? builder.CreateNot(taken) : taken;
  };
  Value *atOnce = endsAt(0);
  return builder.CreateFreeze(builder.CreateOr(atOnce, endsAt(trips - 1)));
}

SmallVector<Stream> findStreams(ArrayRef<BasicBlock *> blocks, const Divergence &divergence) {
  SmallVector<Stream> streams;
  SmallVector<LinearAddress> addresses;
  for (BasicBlock *block : blocks)
    for (Instruction &access : *block) {
      Value *pointer = getLoadStorePointerOperand(&access);
      if (!pointer || isBlockPrivate(pointer) || streams.size() == kMaxStreams)
        continue;
      const Shape shape = divergence.shapeOf(pointer);
      int budget = kMaxSteps;
      if (shape.run < kShortestRun || shape.stride <= 0 || shape.stride > kMaxStride ||
          !isPredictable(pointer, divergence.flow, budget))
        continue;
      const LinearAddress address(pointer, block->getDataLayout());
      const auto bytes =
          int64_t(block->getDataLayout().getTypeStoreSize(getLoadStoreType(&access)));
      if (any_of(zip(addresses, streams), [&](const auto &earlier) {
            const auto &[other, stream] = earlier;
            if (other.differsOnlyInOffset(address))
              return std::abs(other.offset - address.offset) < kLineBytes;
            // Most likely another field of the same structures.
            return other.base == address.base && stream.shape.stride == shape.stride &&
                   shape.stride > bytes;
          }))
        continue;
      addresses.push_back(address);
      streams.push_back({&access, pointer, shape});
    }
  return streams;
}

} // namespace cucc::codegen
