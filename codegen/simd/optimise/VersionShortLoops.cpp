// Prefetching and interleave-iterations speed up a long grid-stride loop, but slow down a loop with
// very few iterations. In a short loop, the hardware prefetcher already follows each iteration as a
// stream of its own, from gang to gang and from block to block. The number of iterations is known
// only at run time, so the caller chooses:
//
//   region    =>    if (the loop is short) a copy without prefetches;  else region

#include "codegen/simd/optimise/VersionShortLoops.h"

#include "codegen/simd/analysis/Inductions.h"
#include "codegen/simd/analysis/Streams.h"
#include "codegen/simd/kernel/Instructions.h"
#include "codegen/simd/kernel/RegionCalls.h"
#include "codegen/simd/optimise/Predict.h"

#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace cucc::codegen {

/// A copy of a longer region would not repay the time to compile it.
constexpr unsigned kMaxInstructions = 400;

void versionShortLoops(SimdKernel &kernel, Region &region) {
  if (region.rankCount < kMaxGangWidth || needsWholeWarps(region.function()))
    return;
  const ControlFlow flow = normalisedFlow(region);
  if (flow.loops.getTopLevelLoops().size() != 1 ||
      flow.function.getInstructionCount() > kMaxInstructions)
    return;
  const Loop &loop = **flow.loops.begin();
  const Divergence divergence(flow, Divergence::kWholeBlock);
  const Inductions inductions(flow);
  const unsigned streams =
      count_if(findStreams(loop.getBlocks(), divergence, inductions, kernel.target()),
               [](const Stream &stream) { return stream.advance == Stream::Advance::LargeSteps; });
  if (streams == 0 || streams > kernel.target().prefetchedStreams)
    return;
  IRBuilder<> builder(loop.getLoopPreheader()->getTerminator());
  Value *isShort =
      endsWithin(builder, loop, inductions, kernel.target().prefetchedStreams / streams);
  if (isa<Constant>(isShort))
    return;

  ValueToValueMapTy copies;
  Region &copy = kernel.addLike(region, *CloneFunction(&flow.function, copies));
  copy.variant = Region::Variant::ShortLoop;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &original : make_filter_range(*block, isPrefetch))
      cast<Instruction>(copies[&original])->eraseFromParent();
  builder.SetInsertPoint(&region.call());
  callInsteadIf(region, evaluateInCaller(builder, region, isShort), copy);
}

} // namespace cucc::codegen
