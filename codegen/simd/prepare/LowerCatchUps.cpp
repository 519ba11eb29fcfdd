// A catch-up follows a barrier with no wait in between, so threads that were together at the
// barrier all come to it. As a barrier it costs least. Where threads may be at different barriers
// it stays, and splitting makes it a resume point that waits for nobody.

#include "codegen/simd/prepare/LowerCatchUps.h"

#include "codegen/simd/analysis/Barriers.h"
#include "codegen/simd/analysis/Form.h"

using namespace llvm;

namespace cucc::codegen {

static void replace(MutableArrayRef<CallInst *> calls, Primitive primitive) {
  for (CallInst *&call : calls) {
    IRBuilder<> builder(call);
    std::exchange(call, callPrimitive(builder, primitive))->eraseFromParent();
  }
}

void lowerCatchUps(Module &module) {
  SmallVector<CallInst *> calls = callsTo(Primitive::CatchUp, module);
  if (calls.empty())
    return;
  replace(calls, Primitive::SyncBlock);
  const Flow flow(*calls.front()->getFunction());
  if (!Barriers(Divergence(flow, Divergence::kWholeBlock)).areConvergent())
    replace(calls, Primitive::CatchUp);
}

} // namespace cucc::codegen
