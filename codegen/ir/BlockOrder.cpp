#include "codegen/ir/BlockOrder.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

/// Maps each loop to its own blocks and the headers of its immediate subloops, in reverse
/// post-order.
using Members = DenseMap<const Loop *, SmallVector<BasicBlock *>>;

void append(const Loop *loop, Members &members, const LoopInfo &loops,
            SmallVector<BasicBlock *> &order) {
  for (BasicBlock *block : members.lookup(loop)) {
    order.push_back(block);
    if (const Loop *inner = loops.getLoopFor(block); inner != loop)
      append(inner, members, loops, order);
  }
}

} // namespace

SmallVector<BasicBlock *> programOrder(Function &function, const LoopInfo &loops) {
  Members members;
  for (BasicBlock *block : ReversePostOrderTraversal<Function *>(&function)) {
    const Loop *loop = loops.getLoopFor(block);
    members[loops.isLoopHeader(block) ? loop->getParentLoop() : loop].push_back(block);
  }
  SmallVector<BasicBlock *> order;
  append(nullptr, members, loops, order);
  return order;
}

LoopInfo simplifiedLoops(DominatorTree &dominators) {
  LoopInfo loops(dominators);
  for (Loop *loop : to_vector(loops))
    simplifyLoop(loop, &dominators, &loops, nullptr, nullptr, nullptr, /*PreserveLCSSA=*/false);
  return loops;
}

} // namespace cucc::codegen
