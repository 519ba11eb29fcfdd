// In a grid-stride loop a gang touches a few cache lines and then jumps by megabytes, which no
// cache or hardware prefetcher copes with. With a barrier at the top of the loop, the whole block
// takes each trip together and reads one long run. It also prefetches the run of a later trip, or,
// where the grid is so large that there are few, that of a later block.
// With very few trips the hardware follows each one from gang to gang and from block to block, and
// a copy of the region that is left alone is fastest.
//
// This works on regions, whose end is as good as an exit: a thread that leaves the loop runs on to
// it, and the block splits again at the new barrier like any other.

#include "codegen/simd/optimise/InterleaveIterations.h"

#include "codegen/simd/analysis/Barriers.h"
#include "codegen/simd/analysis/Streams.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/kernel/NormaliseLoops.h"
#include "codegen/simd/kernel/RegionCalls.h"

#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// How far ahead to prefetch, in the bytes that a block reads from one array.
constexpr uint64_t kLeadBytes = 4096;
/// The same in trips, where each gang goes through the loop by itself.
constexpr uint64_t kLeadTripsAlone = 8;
constexpr unsigned kFewTrips = 24;
/// As many streams as the hardware's prefetcher follows well.
constexpr unsigned kHardwareStreams = 16;
constexpr unsigned kMaxCopiedInstructions = 400;

SmallVector<Stream> jumpingStreams(const Loop &loop, const Divergence &divergence) {
  if (!loop.isInnermost())
    return {};
  SmallVector<Stream> streams = findStreams(loop.getBlocks(), divergence);
  erase_if(streams, [&](const Stream &stream) {
    return stream.shape.run < divergence.flow.region.rankCount ||
           stream.shape.certainty == Certainty::Guess || !stream.jumpsFar(loop);
  });
  return streams;
}

void copyForFewTrips(SimdKernel &kernel, const Region &region, const Divergence &divergence) {
  const LoopInfo &loops = divergence.flow.loops;
  if (loops.getTopLevelLoops().size() != 1 ||
      region.function().getInstructionCount() > kMaxCopiedInstructions)
    return;
  const Loop &loop = **loops.begin();
  const size_t streams = jumpingStreams(loop, divergence).size();
  if (streams == 0 || streams > kHardwareStreams)
    return;
  IRBuilder<> builder(loop.getLoopPreheader()->getTerminator());
  Value *few = endsWithin(builder, loop, divergence.flow, kHardwareStreams / streams);
  if (isa<Constant>(few))
    return;
  builder.SetInsertPoint(&region.call());
  ValueToValueMapTy copies;
  Region &copy = kernel.addLike(region, *CloneFunction(&region.function(), copies));
  copy.variant = Region::Variant::ShortLoop;
  callInsteadIf(region, evaluateInCaller(builder, region, few), copy);
}

void interleaveIn(SimdKernel &kernel, Region &region) {
  normaliseLoops(region);
  const ControlFlow flow(region);
  const Divergence divergence(flow, Divergence::kWholeBlock);
  const unsigned ranks = region.rankCount;
  copyForFewTrips(kernel, region, divergence);
  for (const Loop *loop : flow.loops) {
    const SmallVector<Stream> streams = jumpingStreams(*loop, divergence);
    // What the loop carries goes to memory and back on every trip.
    const size_t carried = count_if(loop->getHeader()->phis(),
                                    [&](PHINode &phi) { return !divergence.isUniform(&phi); });
    if (streams.empty())
      continue;
    IRBuilder<> builder(loop->getHeader(), loop->getHeader()->getFirstInsertionPt());
    CallInst *barrier = callPrimitive(builder, Primitive::SyncBlock);
    const bool together = carried <= 2 * streams.size() && !region.reusesLocals &&
                          Barriers(divergence).areConvergent();
    if (!together)
      barrier->eraseFromParent();
    builder.SetInsertPoint(loop->getLoopPreheader()->getTerminator());
    Value *few = endsWithin(builder, *loop, flow, kFewTrips);
    for (const Stream &stream : streams) {
      const uint64_t runs = divideCeil(kLeadBytes, stream.shape.stride * ranks);
      auto ahead = [&](uint64_t steps, function_ref<bool(const Value *)> isCounter) {
        return builder.CreateMul(stream.distance(builder, flow, isCounter),
                                 builder.getInt64(steps));
      };
      Value *laterTrip = ahead(together ? runs : kLeadTripsAlone, IsaPred<PHINode>);
      Value *laterBlock =
          ahead(runs, [&](const Value *value) { return value == region.parameter(Role::BlockX); });
      stream.prefetch(builder.CreateSelect(few, laterBlock, laterTrip));
    }
  }
}

} // namespace

void interleaveIterations(SimdKernel &kernel) {
  for (Region &region : kernel.regions())
    if (region.rankCount >= kMaxGangWidth && !needsWholeWarps(region.function()))
      interleaveIn(kernel, region);
}

} // namespace cucc::codegen
