// A guard at the top of a region becomes the bounds of its loop, so that the threads that a tree
// reduction has finished with cost nothing:
//
//   for each gang: if (tid < k) ...      =>      for each gang while (its first tid < k): ...
//
// At least one gang always runs, to tell the block what comes next.

#include "codegen/simd/widen/LoopOverGangs.h"

#include "codegen/simd/analysis/Guard.h"
#include "codegen/simd/widen/Widen.h"

#include <llvm/IR/MDBuilder.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Switches off the ranks that have no thread: those that pad rows or the last gang.
void skipMissingThreads(Region &region) {
  const unsigned width = region.width, ranks = region.rankCount;
  Function &function = region.function();
  if (ranks == 1 ? width == 1 : ranks % width == 0 && !region.padding)
    return;
  Argument *rank = region.rank();
  rank->removeAttr(Attribute::Range);
  region.rankCount = alignTo(ranks, width);
  LLVMContext &context = function.getContext();
  BasicBlock *body = &function.getEntryBlock();
  BasicBlock *exit = nullptr;
  for (BasicBlock &block : function)
    if (isa<ReturnInst>(block.getTerminator()))
      exit = &block;
  exit = exit ? exit->splitBasicBlock(exit->getTerminator(), "exit")
              : ReturnInst::Create(context, BasicBlock::Create(context, "exit", &function))
                    ->getParent();

  IRBuilder<> builder(BasicBlock::Create(context, "exists", &function, body));
  Value *exists = builder.CreateICmpULT(rank, builder.getInt32(ranks));
  if (region.padding) {
    const auto [rowThreads, rowRanks] = *region.padding;
    Value *inRow = builder.CreateICmpULT(builder.CreateURem(rank, builder.getInt32(rowRanks)),
                                         builder.getInt32(rowThreads));
    exists = builder.CreateAnd(exists, inRow);
  }
  // Without gangs that are mostly full, a second, unmasked form would only cost time to compile.
  const bool mostlyFull = !region.padding && ranks > 2 * width;
  builder.CreateCondBr(exists, body, exit,
                       MDBuilder(context).createBranchWeights(mostlyFull ? 4 : 1, 2));
}

void loopOver(Region &region, const Target &target) {
  CallInst *call = &region.call();
  const unsigned width = region.width, ranks = region.rankCount;
  const std::optional<Guard> guard = Guard::find(region);
  const bool stopsEarly = guard && guard->isMonotonic();

  BasicBlock *before = call->getParent(), *body = before->splitBasicBlock(call, "gang");
  BasicBlock *after = body->splitBasicBlock(call->getNextNode(), "gangs_done");
  IRBuilder<> builder(&body->front());
  PHINode *gang = builder.CreatePHI(builder.getInt32Ty(), 2, "gang");
  body->getTerminator()->eraseFromParent();
  builder.SetInsertPoint(body);
  Value *next = builder.CreateAdd(gang, builder.getInt32(1), "", true, true);
  Value *more = builder.CreateICmpULT(next, builder.getInt32(divideCeil(ranks, width)));
  if (stopsEarly) {
    Value *stillPasses = guard->passes(builder, builder.CreateMul(next, builder.getInt32(width)));
    IRBuilder<> outside(before->getTerminator());
    Value *rising = outside.CreateNot(guard->passes(outside, outside.getInt32(0)));
    rising = outside.CreateAnd(rising, guard->passes(outside, outside.getInt32(ranks - 1)));
    more = builder.CreateAnd(more, builder.CreateOr(stillPasses, rising));
  }
  builder.CreateCondBr(more, body, after);
  gang->addIncoming(builder.getInt32(0), before);
  gang->addIncoming(next, body);
  call->setArgOperand(region.rank()->getArgNo(), gang);

  skipMissingThreads(region);
  if (width > 1) {
    call->setCalledFunction(widen(region, target));
    region.function().eraseFromParent();
  }
}

} // namespace

void loopOverGangs(SimdKernel &kernel) {
  for (Region &region : kernel.regions()) {
    loopOver(region, kernel.target());
    kernel.remove(region);
  }
}

} // namespace cucc::codegen
