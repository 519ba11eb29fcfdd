// A catch-up follows a barrier with no wait in between, so threads that were together at the
// barrier all come to it. As a barrier it costs least. Where threads may be at different barriers
// it stays, and splitting makes it a resume point that waits for nobody.

#include "codegen/simd/prepare/LowerCatchUps.h"

#include "codegen/ir/Primitives.h"
#include "codegen/simd/analysis/Barriers.h"
#include "codegen/simd/kernel/NormaliseLoops.h"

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
  replace(calls, Primitive::SyncBlock);
  normaliseLoops(region);
  const ControlFlow flow(region);
  if (!Barriers(Divergence(flow, Divergence::kWholeBlock)).areConvergent())
    replace(calls, Primitive::CatchUp);
}

} // namespace cucc::codegen
