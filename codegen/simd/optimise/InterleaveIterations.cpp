// In a grid-stride loop a gang touches a few cache lines and then jumps by megabytes, which no
// cache or hardware prefetcher copes with. With a barrier at the top of the loop, the whole block
// takes each trip together and reads one long run.
// With very few trips the hardware follows each one from gang to gang and from block to block, and
// a copy of the region without the barrier and without prefetches is fastest.
//
// This works on regions, whose end is as good as an exit: a thread that leaves the loop runs on to
// it, and the block splits again at the new barrier like any other.

#include "codegen/simd/optimise/InterleaveIterations.h"

#include "codegen/simd/analysis/Barriers.h"
#include "codegen/simd/analysis/Streams.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/kernel/NormaliseLoops.h"
#include "codegen/simd/kernel/RegionCalls.h"
#include "codegen/simd/optimise/Predict.h"

#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// As many streams as the hardware's prefetcher follows well.
constexpr unsigned kHardwareStreams = 16;
constexpr unsigned kMaxCopiedInstructions = 400;

void copyForFewTrips(SimdKernel &kernel, const Region &region, const Inductions &inductions,
                     size_t streams) {
  const LoopInfo &loops = inductions.flow.loops;
  if (loops.getTopLevelLoops().size() != 1 ||
      region.function().getInstructionCount() > kMaxCopiedInstructions)
    return;
  const Loop &loop = **loops.begin();
  if (streams == 0 || streams > kHardwareStreams)
    return;
  IRBuilder<> builder(loop.getLoopPreheader()->getTerminator());
  Value *few = endsWithin(builder, loop, inductions, kHardwareStreams / streams);
  if (isa<Constant>(few))
    return;
  builder.SetInsertPoint(&region.call());
  ValueToValueMapTy copies;
  Region &copy = kernel.addLike(region, *CloneFunction(&region.function(), copies));
  copy.variant = Region::Variant::ShortLoop;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &original : make_filter_range(*block, isPrefetch))
      cast<Instruction>(copies[&original])->eraseFromParent();
  callInsteadIf(region, evaluateInCaller(builder, region, few), copy);
}

void interleaveIn(SimdKernel &kernel, Region &region) {
  normaliseLoops(region);
  const ControlFlow flow(region);
  if (flow.loops.empty())
    return;
  const Divergence divergence(flow, Divergence::kWholeBlock);
  const Inductions inductions(flow);
  for (const Loop *loop : flow.loops) {
    const auto streams = findStreams(loop->getBlocks(), divergence, inductions, kernel.target());
    copyForFewTrips(kernel, region, inductions, count_if(streams, [](const Stream &stream) {
                      return stream.advance == Stream::Advance::Jumps;
                    }));
    if (region.reusesLocals || !gainsByInterleaving(*loop, streams, divergence))
      continue;
    IRBuilder<> builder(loop->getHeader(), loop->getHeader()->getFirstInsertionPt());
    CallInst *barrier = callPrimitive(builder, Primitive::SyncBlock);
    if (!Barriers(divergence).areConvergent())
      barrier->eraseFromParent();
  }
}

} // namespace

void interleaveIterations(SimdKernel &kernel) {
  for (Region &region : kernel.regions())
    if (region.rankCount >= kMaxGangWidth && !needsWholeWarps(region.function()))
      interleaveIn(kernel, region);
}

} // namespace cucc::codegen
