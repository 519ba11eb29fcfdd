// In a grid-stride loop, a gang touches a few cache lines and then jumps by megabytes, which no
// cache or hardware prefetcher copes with. With a barrier at the top of the loop, the whole block
// takes each iteration together, and accesses one long run of memory:
//
//   for each gang { for (i ...) A; }      =>      for (i ...) { for each gang A; }
//
// This pass runs after splitting, because the end of a region then acts as an exit: a thread that
// leaves the loop runs on to the end without holding up the new barrier. split-at-new-barriers then
// splits the region at that barrier.

#include "codegen/simd/optimise/InterleaveIterations.h"

#include "codegen/simd/analysis/Barriers.h"
#include "codegen/simd/analysis/Inductions.h"
#include "codegen/simd/analysis/Streams.h"
#include "codegen/simd/kernel/Instructions.h"

using namespace llvm;

namespace cucc::codegen {

void interleaveIterations(SimdKernel &kernel, Region &region) {
  if (region.variant != Region::Variant::General || region.rankCount < kMaxGangWidth ||
      region.reusesLocals || needsWholeWarps(region.function()))
    return;
  const ControlFlow flow = normalisedFlow(region);
  if (flow.loops.empty())
    return;
  const Divergence divergence(flow, Divergence::kWholeBlock);
  const Inductions inductions(flow);
  for (const Loop *loop : flow.loops) {
    const auto streams = findStreams(loop->getBlocks(), divergence, inductions, kernel.target());
    if (!gainsByInterleaving(*loop, streams, divergence))
      continue;
    // The Barriers analysis sees only existing barriers, so insert this barrier tentatively.
    IRBuilder<> builder(loop->getHeader(), loop->getHeader()->getFirstInsertionPt());
    CallInst *barrier = callPrimitive(builder, Primitive::SyncBlock);
    if (!Barriers(divergence).areConvergent())
      barrier->eraseFromParent();
  }
}

} // namespace cucc::codegen
