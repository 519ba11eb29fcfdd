#include "codegen/simd/optimise/Predict.h"

#include "codegen/simd/analysis/Streams.h"
#include "codegen/simd/kernel/RegionCalls.h"

using namespace llvm;

namespace cucc::codegen {

Value *predict(IRBuilder<> &builder, Value *value, const ControlFlow &flow, Lead lead) {
  return recompute(builder, value, [&](Value *part) -> Value * {
    if (part == flow.region.rank())
      return builder.getInt32(0);
    // Block 0 is not typical, since addresses are often clamped at the edge of the grid.
    if (part == flow.region.parameter(Role::BlockX))
      return builder.getInt32(1 + lead.blocks);
    auto *counter = dyn_cast<PHINode>(part);
    if (!counter)
      return nullptr;
    const Loop *loop = flow.loops.getLoopFor(counter->getParent());
    auto incoming = [&](BasicBlock *from) {
      return predict(builder, counter->getIncomingValueForBlock(from), flow, {lead.blocks});
    };
    Value *first = incoming(loop->getLoopPreheader());
    if (loop != lead.loop || lead.iterations == 0)
      return first;
    Value *step = builder.CreateSub(incoming(loop->getLoopLatch()), first);
    Value *iterations = ConstantInt::get(step->getType(), lead.iterations, false, true);
    return builder.CreateAdd(first, builder.CreateMul(step, iterations));
  });
}

Value *endsWithin(IRBuilder<> &builder, const Loop &loop, const Inductions &inductions,
                  unsigned iterations) {
  BasicBlock *exiting = loop.getExitingBlock();
  auto *branch = exiting ? dyn_cast<BranchInst>(exiting->getTerminator()) : nullptr;
  if (!branch || !isPredictable(branch->getCondition(), inductions))
    return builder.getFalse();
  auto endsAt = [&](unsigned iteration) {
    Value *taken = predict(builder, branch->getCondition(), inductions.flow, {0, &loop, iteration});
    return loop.contains(branch->getSuccessor(0)) ? builder.CreateNot(taken) : taken;
  };
  // Test the first iteration too, because in a huge grid the counter may have wrapped around by the
  // last iteration.
  Value *endsAtOnce = endsAt(0);
  return builder.CreateOr(endsAtOnce, endsAt(iterations - 1));
}

} // namespace cucc::codegen
