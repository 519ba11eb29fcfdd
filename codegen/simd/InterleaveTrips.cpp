// In a grid-stride loop a gang touches a few cache lines and then jumps by megabytes, which no
// cache or hardware prefetcher copes with. With a barrier at the top of the loop, the whole block
// takes each trip together and reads one long run. It also prefetches the run of a later trip.
//
// This works on regions, whose end is as good as an exit: a thread that leaves the loop runs on to
// it, and the block splits again at the new barrier like any other.

#include "codegen/simd/InterleaveTrips.h"

#include "codegen/simd/Form.h"
#include "codegen/simd/analysis/Barriers.h"
#include "codegen/simd/analysis/LinearAddress.h"

#include <llvm/IR/PatternMatch.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace cucc::codegen {
namespace {

/// Trips this close together stay within what the hardware fetches ahead.
constexpr int64_t kNearBytes = 2048;
/// How far ahead to prefetch, in the bytes that a block reads from one array.
constexpr uint64_t kLeadBytes = 2048;

/// How a counter of `loop` changes on each trip, or null if `value` is none.
Value *stepOf(Value *value, const Loop &loop) {
  auto *phi = dyn_cast<PHINode>(value);
  Value *step = nullptr;
  return phi && phi->getParent() == loop.getHeader() &&
                 match(phi->getIncomingValueForBlock(loop.getLoopLatch()),
                       m_c_Add(m_Specific(phi), m_Value(step))) &&
                 loop.isLoopInvariant(step)
             ? step
             : nullptr;
}

/// Whether `value` changes with the trips of `loop` only through its counters.
bool isPredictable(Value *value, const Loop &loop) {
  if (loop.isLoopInvariant(value) || stepOf(value, loop))
    return true;
  auto *instruction = cast<Instruction>(value);
  return isPure(*instruction) && !instruction->isIntDivRem() &&
         all_of(instruction->operands(),
                [&](Value *operand) { return isPredictable(operand, loop); });
}

Value *tripsLater(IRBuilder<> &builder, Value *value, const Loop &loop, unsigned trips) {
  if (loop.isLoopInvariant(value))
    return value;
  if (Value *step = stepOf(value, loop))
    return builder.CreateAdd(value,
                             builder.CreateMul(step, ConstantInt::get(step->getType(), trips)));
  Instruction *copy = cast<Instruction>(value)->clone();
  for (Use &operand : copy->operands())
    operand.set(tripsLater(builder, operand, loop, trips));
  // Past the last trip the address may overflow, and must still be harmless.
  if (!isa<PossiblyDisjointInst>(copy))
    copy->dropPoisonGeneratingFlags();
  return builder.Insert(copy);
}

bool jumpsFar(Value *pointer, const Loop &loop, const DataLayout &layout) {
  int64_t bytes = 0;
  for (const auto &[term, scale] : LinearAddress(pointer, layout).terms) {
    if (loop.isLoopInvariant(term.getPointer()))
      continue;
    const auto *step = dyn_cast_or_null<ConstantInt>(stepOf(term.getPointer(), loop));
    if (!step)
      return true;
    bytes += int64_t(uint64_t(scale) * step->getSExtValue());
  }
  return bytes > kNearBytes || bytes < -kNearBytes;
}

/// The accesses in which the block's threads are side by side, and far from the last trip's.
SmallVector<Instruction *> findStreams(const Loop &loop, const Divergence &divergence) {
  constexpr int64_t kMaxStride = 32;
  const unsigned ranks = rankCount(divergence.flow.function);
  SmallVector<Instruction *> streams;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &access : *block) {
      Value *pointer = getLoadStorePointerOperand(&access);
      if (!pointer || isBlockPrivate(pointer) || any_of(streams, [&](Instruction *earlier) {
            return getLoadStorePointerOperand(earlier) == pointer;
          }))
        continue;
      const Shape shape = divergence.shapeOf(pointer);
      if (shape.run >= ranks && shape.certainty != Certainty::Guess && shape.stride > 0 &&
          shape.stride <= kMaxStride && isPredictable(pointer, loop) &&
          jumpsFar(pointer, loop, access.getDataLayout()))
        streams.push_back(&access);
    }
  return streams;
}

void prefetch(Instruction &access, const Loop &loop, const Divergence &divergence) {
  Value *pointer = getLoadStorePointerOperand(&access);
  const uint64_t blockBytes = divergence.shapeOf(pointer).stride * rankCount(*access.getFunction());
  IRBuilder<> builder(&access);
  const uint64_t lead = getenv("CUCC_X_LEAD") ? atoi(getenv("CUCC_X_LEAD")) : kLeadBytes; // XXX
  if (!lead)
    return; // XXX
  Value *later = tripsLater(builder, pointer, loop, divideCeil(lead, blockBytes));
  builder.CreateIntrinsic(
      Intrinsic::prefetch, later->getType(),
      {later, /*write=*/builder.getInt32(0),
       /*locality=*/builder.getInt32(getenv("CUCC_X_LOC") ? atoi(getenv("CUCC_X_LOC")) : 3), // XXX
       /*data=*/builder.getInt32(1)});
}

void interleaveIn(Function &region) {
  const Flow flow(region);
  const Divergence divergence(flow, Divergence::kWholeBlock);
  for (const Loop *loop : flow.loops.getLoopsInPreorder()) {
    const SmallVector<Instruction *> streams =
        loop->isInnermost() ? findStreams(*loop, divergence) : SmallVector<Instruction *>();
    // What the loop carries goes to memory and back on every trip.
    const size_t carried = count_if(loop->getHeader()->phis(),
                                    [&](PHINode &phi) { return !divergence.isUniform(&phi); });
    if (streams.empty() || carried > 2 * streams.size())
      continue;
    IRBuilder<> builder(loop->getHeader(), loop->getHeader()->getFirstInsertionPt());
    CallInst *barrier = callPrimitive(builder, Primitive::SyncBlock);
    if (!Barriers(divergence).areConvergent() || getenv("CUCC_X_NOTRIPS")) // XXX
      barrier->eraseFromParent();
    for (Instruction *access : streams)
      prefetch(*access, *loop, divergence);
  }
}

} // namespace

void interleaveTrips(Module &module) {
  for (Function *region : threadFunctions(module))
    if (rankCount(*region) >= kMaxGangWidth && !needsWholeWarps(*region))
      interleaveIn(*region);
}

} // namespace cucc::codegen
