// A block typically loads a tile, computes on it, and stores it. A GPU overlaps those phases across
// blocks; a CPU would stall on each burst, in runs too short for its own prefetcher. But a worker
// runs blocks in order, and where their addresses follow from their indices, each can fetch for the
// next while it computes.
//
// Blocks that may wait are handed out one at a time, so the next is another worker's. Each of
// those fetches, at its first barrier, what it will store to at its end.

#include "codegen/simd/optimise/PrefetchStreams.h"

#include "codegen/ir/Primitives.h"
#include "codegen/simd/analysis/Streams.h"
#include "codegen/simd/kernel/NormaliseLoops.h"

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Small blocks look this many bytes of work ahead, to cover the latency of memory.
constexpr uint64_t kLeadBytes = 16384, kMaxLeadBlocks = 6;
/// A block that walks through more than this prefetches within its own part.
constexpr uint64_t kMaxWalk = 16384;

bool dependsOn(const Value *value, const Value *parameter, SmallPtrSetImpl<const Value *> &seen) {
  const auto *instruction = dyn_cast<Instruction>(value);
  return value == parameter || (instruction && seen.insert(value).second &&
                                any_of(instruction->operands(), [&](const Value *operand) {
                                  return dependsOn(operand, parameter, seen);
                                }));
}

void prefetchIn(Region &thread) {
  normaliseLoops(thread);
  const ControlFlow flow(thread);
  const Divergence divergence(flow, Divergence::kWholeBlock);
  const SmallVector<Stream> streams = findStreams(flow.order, divergence);
  const Argument *blockIndex = thread.parameter(Role::BlockX);
  uint64_t blockBytes = 1;
  for (const Stream &stream : streams)
    blockBytes += stream.shape.stride * thread.rankCount;
  const uint64_t lead = std::min(divideCeil(kLeadBytes, blockBytes), kMaxLeadBlocks);

  IRBuilder<> builder(flow.function.getContext());
  builder.SetInsertPointPastAllocas(&flow.function);
  auto toNextBlock = [&](const Stream &stream) {
    return stream.distance(builder, flow, [&](const Value *value) { return value == blockIndex; });
  };
  for (const Stream &stream : streams) {
    const Loop *loop = flow.loops.getLoopFor(stream.access->getParent());
    SmallPtrSet<const Value *, 16> seen;
    if (!dependsOn(stream.pointer, blockIndex, seen))
      continue;
    if (!loop) {
      stream.prefetch(builder.CreateMul(toNextBlock(stream), builder.getInt64(lead)));
    } else if (loop->isOutermost() && !stream.jumpsFar(*loop)) {
      stream.prefetch(builder.CreateBinaryIntrinsic(Intrinsic::umin, toNextBlock(stream),
                                                    builder.getInt64(kMaxWalk)));
    }
  }
}

void prefetchOwnStores(Region &thread) {
  normaliseLoops(thread);
  const ControlFlow flow(thread);
  const Divergence divergence(flow, Divergence::kWholeBlock);
  SmallVector<Instruction *> barriers;
  for (BasicBlock *block : flow.order)
    for (Instruction &instruction : *block)
      if (isBlockBarrier(primitiveOf(&instruction)) && !flow.loops.getLoopFor(block))
        barriers.push_back(&instruction);
  for (const Stream &stream : findStreams(flow.order, divergence)) {
    const auto *first = find_if(barriers, [&](Instruction *barrier) {
      return flow.dominators.dominates(barrier, stream.access);
    });
    if (isa<StoreInst>(stream.access) && first != barriers.end() &&
        !flow.loops.getLoopFor(stream.access->getParent()))
      stream.prefetchBefore(**first);
  }
}

} // namespace

void prefetchStreams(Region &thread) {
  hasSpins(thread.module()) ? prefetchOwnStores(thread) : prefetchIn(thread);
}

} // namespace cucc::codegen
