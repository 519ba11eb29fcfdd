// __cucc_catch_up is inserted to repair a race: it lets the other threads of the block run as far
// as they can. It always follows a barrier with no wait in between, so threads that were together
// at the barrier all reach it. In that case it can become a barrier, which is the cheapest form. If
// threads may be at different barriers, the call stays, and splitting makes it a resume point that
// waits for no other thread.

#include "codegen/simd/optimise/LowerCatchUps.h"

#include "codegen/ir/Primitives.h"
#include "codegen/simd/analysis/Barriers.h"

using namespace llvm;

namespace cucc::codegen {

static void replace(MutableArrayRef<CallInst *> calls, Primitive primitive) {
  for (CallInst *&call : calls) {
    IRBuilder<> builder(call);
    std::exchange(call, callPrimitive(builder, primitive))->eraseFromParent();
  }
}

void lowerCatchUps(Region &region) {
  SmallVector<CallInst *> calls = callsTo(Primitive::CatchUp, region.module());
  erase_if(calls, [&](CallInst *call) { return call->getFunction() != &region.function(); });
  if (calls.empty())
    return;
  // The Barriers analysis sees only barriers, so turn the calls into barriers tentatively.
  replace(calls, Primitive::SyncBlock);
  const ControlFlow flow = normalisedFlow(region);
  if (!Barriers(Divergence(flow, Divergence::kWholeBlock)).areConvergent())
    replace(calls, Primitive::CatchUp);
}

} // namespace cucc::codegen
