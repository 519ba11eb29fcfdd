// A GPU hides the latency of memory behind other blocks. A CPU runs one block after another, and
// each accesses ranges of memory that are too short for the hardware's prefetcher to pick up. But a
// worker takes blocks in order, so a thread can prefetch what it will access in a later block, or
// in a later iteration:
//
//   load p      =>      prefetch p + distance;  load p
//
// The distance follows from how the address advances; see analysis/Streams.h.

#include "codegen/simd/optimise/Prefetch.h"

#include "codegen/ir/Editing.h"
#include "codegen/simd/analysis/Streams.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/kernel/RegionCalls.h"
#include "codegen/simd/kernel/Scratch.h"
#include "codegen/simd/optimise/Predict.h"

using namespace llvm;

namespace cucc::codegen {
namespace {

using Advance = Stream::Advance;

/// To cover the latency of memory, a block looks ahead by enough blocks to access kLeadBytes bytes,
/// but by no more than kMaxLeadBlocks blocks.
constexpr uint64_t kLeadBytes = 16384, kMaxLeadBlocks = 6;
/// A stream with large steps looks ahead by this many bytes of its own accesses.
constexpr uint64_t kLargeStepLeadBytes = 4096;
/// If a loop is not interleaved, one gang runs each iteration alone and quickly, so it looks ahead
/// by this many iterations.
constexpr uint64_t kLeadIterations = 8;
/// A loop with at most this many iterations would mostly prefetch past its end.
constexpr unsigned kFewIterations = 24;
/// A resampling gather needs a prefetch for every other lane, which pays only for a few gathers.
constexpr unsigned kMaxResampling = 6;

void emitPrefetch(IRBuilder<> &builder, const Stream &stream, Value *address) {
  builder.CreateIntrinsic(Intrinsic::prefetch, address->getType(),
                          {address, builder.getInt32(isa<StoreInst>(stream.access)),
                           /*locality=*/builder.getInt32(3), /*isData=*/builder.getInt32(1)});
}

/// Emits `count` times the number of bytes by which `stream` moves over `lead`.
Value *distanceOf(IRBuilder<> &builder, const Stream &stream, const ControlFlow &flow, Lead lead,
                  uint64_t count) {
  Value *now = predict(builder, stream.pointer, flow, {});
  Value *moved =
      builder.CreatePtrDiff(builder.getInt8Ty(), predict(builder, stream.pointer, flow, lead), now);
  return builder.CreateMul(moved, builder.getInt64(count));
}

/// Emits the distance to a later iteration of the stream's loop. If the grid is so large that the
/// loop has few iterations, the result is the distance to a later block instead.
Value *largeStepDistance(const Stream &stream, bool isInterleaved, const Inductions &inductions) {
  IRBuilder<> builder(stream.loop->getLoopPreheader()->getTerminator());
  const uint64_t ranges = divideCeil(kLargeStepLeadBytes, stream.blockBytes);
  Value *few = endsWithin(builder, *stream.loop, inductions, kFewIterations);
  Value *laterIteration = distanceOf(builder, stream, inductions.flow, {0, stream.loop, 1},
                                     isInterleaved ? ranges : kLeadIterations);
  return builder.CreateSelect(few, distanceOf(builder, stream, inductions.flow, {1}, ranges),
                              laterIteration);
}

/// Computing a later block's addresses would double a gather's work. But a thread's address moves
/// about as far to the next block as it did from the previous block, so the thread measures that
/// distance:
///
///   prefetch p + (p - last[rank]);  last[rank] = p;  load p
void prefetchByMeasuring(IRBuilder<> &builder, const Stream &stream, const Region &region) {
  Type *word = builder.getInt32Ty();
  Value *now = builder.CreatePtrToInt(stream.pointer, word);
  Value *last = threadElement(builder, region, createThreadArray(region, word, "last_address"));
  Value *moved = builder.CreateSub(now, builder.CreateFreeze(builder.CreateLoad(word, last)));
  builder.CreateStore(now, last);
  emitPrefetch(
      builder, stream,
      builder.CreatePtrAdd(stream.pointer, builder.CreateSExt(moved, builder.getInt64Ty())));
}

void prefetchResampling(ArrayRef<Stream> streams, const Divergence &divergence) {
  // In a loop only the first iteration prefetches, since the later ones are mostly nearby.
  SmallVector<std::pair<const Stream *, PHINode *>> gathers;
  for (const Stream &stream : streams) {
    PHINode *counter = stream.loop ? stream.loop->getCanonicalInductionVariable() : nullptr;
    if (stream.advance == Advance::Resampling &&
        (!stream.loop || (counter && stream.loop->isOutermost() && divergence.isUniform(counter))))
      gathers.emplace_back(&stream, counter);
  }
  if (gathers.size() > kMaxResampling)
    return;
  for (const auto &[stream, counter] : gathers) {
    IRBuilder<> builder(stream->access);
    if (counter)
      enterIf(builder, builder.CreateIsNull(counter));
    prefetchByMeasuring(builder, *stream, divergence.flow.region);
  }
}

/// Prefetches the running thread's own address of `stream` at the first barrier that dominates the
/// access, if there is one.
void prefetchAtFirstBarrier(const Stream &stream, const ControlFlow &flow) {
  for (BasicBlock *block : flow.order)
    for (Instruction &barrier : *block)
      if (reconvergesBlock(barrier) && !flow.loops.getLoopFor(block) &&
          flow.dominators.dominates(&barrier, stream.access)) {
        IRBuilder<> builder(&barrier);
        return emitPrefetch(builder, stream,
                            recompute(builder, stream.pointer, [](Value *) { return nullptr; }));
      }
}

} // namespace

void prefetch(SimdKernel &kernel, Region &region) {
  const ControlFlow flow = normalisedFlow(region);
  const Divergence divergence(flow, Divergence::kWholeBlock);
  const Inductions inductions(flow);
  const auto streams = findStreams(flow.order, divergence, inductions, kernel.target());
  uint64_t blockBytes = 1;
  for (const Stream &stream : streams)
    blockBytes += stream.blockBytes;
  const uint64_t leadBlocks = std::min(divideCeil(kLeadBytes, blockBytes), kMaxLeadBlocks);
  // Blocks that may wait for each other are handed out one at a time, so the next block will run on
  // another worker. All that such a block can usefully prefetch is the memory that it will store to
  // at its end.
  const bool waits = hasSpins(region.module());

  IRBuilder<> atStart(flow.function.getContext());
  atStart.SetInsertPointPastAllocas(&flow.function);
  for (const Stream &stream : streams) {
    Value *distance = nullptr;
    if (stream.advance == Advance::LargeSteps) {
      distance = largeStepDistance(stream, gainsByInterleaving(*stream.loop, streams, divergence),
                                   inductions);
    } else if (waits) {
      if (isa<StoreInst>(stream.access) && !stream.loop)
        prefetchAtFirstBarrier(stream, flow);
    } else if (stream.advance == Advance::ByBlock) {
      distance = distanceOf(atStart, stream, flow, {1}, leadBlocks);
    } else if (stream.advance == Advance::SmallSteps) {
      // If one block covers more than kLeadBytes, it prefetches within its own range.
      distance = atStart.CreateBinaryIntrinsic(
          Intrinsic::umin, distanceOf(atStart, stream, flow, {1}, 1), atStart.getInt64(kLeadBytes));
    }
    if (IRBuilder<> builder(stream.access); distance)
      emitPrefetch(builder, stream, builder.CreatePtrAdd(stream.pointer, distance));
  }
  // Resampling gathers come last because they split basic blocks, which invalidates the analyses.
  prefetchResampling(streams, divergence);
}

} // namespace cucc::codegen
