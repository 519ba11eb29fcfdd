// Without barriers, fibers run a block's threads one after another. SIMD code can take the block
// over between two of them, whatever they have done, if it leaves out those that have ended. The
// test is an ordinary early return, which the later passes treat like any other.

#include "codegen/simd/prepare/SkipEndedThreads.h"

#include "codegen/ir/Editing.h"

#include <llvm/IR/IRBuilder.h>

using namespace llvm;

namespace cucc::codegen {

void skipEndedThreads(Region &region) {
  Function &function = region.function();
  LLVMContext &context = function.getContext();
  BasicBlock *body = &function.getEntryBlock();
  BasicBlock *test = BasicBlock::Create(context, "has_ended", &function, body);
  BasicBlock *exit = BasicBlock::Create(context, "ended", &function);
  ReturnInst::Create(context, exit);
  for (AllocaInst *variable : instructionsOf<AllocaInst>(function))
    if (variable->getParent() == body && isa<Constant>(variable->getArraySize()))
      variable->moveBefore(*test, test->end());

  IRBuilder<> builder(test);
  Value *rank = region.rank();
  if (region.padding) {
    const auto [threads, ranks] = *region.padding;
    Value *row = builder.CreateUDiv(rank, builder.getInt32(ranks));
    rank = builder.CreateSub(rank, builder.CreateMul(row, builder.getInt32(ranks - threads)));
  }
  Value *first = builder.CreateLoad(builder.getInt32Ty(),
                                    builder.CreatePtrAdd(region.parameter(Role::Context),
                                                         builder.getInt64(jit::kFirstRankOffset)));
  builder.CreateCondBr(builder.CreateICmpULT(rank, first), exit, body);
}

} // namespace cucc::codegen
