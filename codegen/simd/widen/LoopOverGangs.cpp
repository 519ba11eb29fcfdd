// A guard at the top of a region also bounds the loop over gangs, so that the idle threads of a
// tree reduction cost nothing:
//
//   for each gang: if (tid < k) ...      =>      for each gang while (its first tid < k): ...
//
// The first gang always runs, since the region must tell the block what comes next.

#include "codegen/simd/widen/LoopOverGangs.h"

#include "codegen/simd/analysis/Guard.h"

using namespace llvm;

namespace cucc::codegen {

void loopOverGangs(Region &region) {
  CallInst &call = region.call();
  BasicBlock *before = call.getParent(), *body = before->splitBasicBlock(&call, "gang");
  BasicBlock *after = body->splitBasicBlock(call.getNextNode(), "gangs_done");
  body->getTerminator()->eraseFromParent();
  IRBuilder<> builder(&call);
  PHINode *gang = builder.CreatePHI(builder.getInt32Ty(), 2, "gang");
  auto firstRankOf = [&](Value *index) {
    return builder.CreateMul(index, builder.getInt32(region.width), "first_rank", true, true);
  };
  call.setArgOperand(region.rank()->getArgNo(), firstRankOf(gang));

  builder.SetInsertPoint(body);
  Value *next = builder.CreateAdd(gang, builder.getInt32(1), "", true, true);
  Value *repeats =
      builder.CreateICmpULT(next, builder.getInt32(divideCeil(region.rankCount, region.width)));
  if (const std::optional<Guard> guard = Guard::find(region); guard && guard->isMonotonic()) {
    Value *nextPasses = guard->passes(builder, firstRankOf(next));
    // If the guard passes the last ranks rather than the first, the loop must continue until it
    // reaches them.
    IRBuilder<> outside(before->getTerminator());
    Value *firstFails = outside.CreateNot(guard->passes(outside, outside.getInt32(0)));
    Value *lastPasses = guard->passes(outside, outside.getInt32(region.rankCount - 1));
    repeats = builder.CreateAnd(
        repeats, builder.CreateOr(nextPasses, outside.CreateAnd(firstFails, lastPasses)));
  }
  builder.CreateCondBr(repeats, body, after);
  gang->addIncoming(builder.getInt32(0), before);
  gang->addIncoming(next, body);
}

} // namespace cucc::codegen
