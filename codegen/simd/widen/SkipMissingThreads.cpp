// The test for a missing thread is an ordinary branch at the top of the region, which widening then
// turns into a mask.

#include "codegen/simd/widen/SkipMissingThreads.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/MDBuilder.h>

using namespace llvm;

namespace cucc::codegen {

/// Returns a block that only returns. The lanes that skip the region rejoin the others there.
static BasicBlock *createExit(Function &function) {
  for (BasicBlock &block : reverse(function))
    if (isa<ReturnInst>(block.getTerminator()))
      return block.splitBasicBlock(block.getTerminator(), "exit");
  LLVMContext &context = function.getContext();
  return ReturnInst::Create(context, BasicBlock::Create(context, "exit", &function))->getParent();
}

void skipMissingThreads(Region &region) {
  const unsigned width = region.width, ranks = region.rankCount;
  if (ranks % width == 0 && (!region.padding || ranks == 1))
    return;
  Argument *rank = region.rank();
  rank->removeAttr(Attribute::Range);
  region.rankCount = alignTo(ranks, width);

  Function &function = region.function();
  BasicBlock *body = &function.getEntryBlock(), *exit = createExit(function);
  IRBuilder<> builder(BasicBlock::Create(function.getContext(), "exists", &function, body));
  Value *exists = builder.CreateICmpULT(rank, builder.getInt32(ranks));
  if (region.padding) {
    Value *column = builder.CreateURem(rank, builder.getInt32(region.padding->ranks));
    exists = builder.CreateAnd(
        exists, builder.CreateICmpULT(column, builder.getInt32(region.padding->threads)));
  }
  // The weights tell the widener whether an unmasked copy is worth its time to compile.
  const bool mostlyFull = !region.padding && ranks > 2 * width;
  builder.CreateCondBr(exists, body, exit,
                       MDBuilder(function.getContext()).createBranchWeights(mostlyFull ? 4 : 1, 2));
}

} // namespace cucc::codegen
