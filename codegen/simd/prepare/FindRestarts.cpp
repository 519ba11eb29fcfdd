// A block that has begun on fibers can start again in SIMD code if it has had no effect. Its shared
// and local memory start afresh, so they do not count. Many kernels write their results only at
// their end. So this pass looks at the part that a thread can have run when it is found waiting at
// a barrier or a collective.
//
// Even a plain store is never repeated. The kernel might read it back through a pointer into
// another allocation, which C++ forbids but a GPU allows.
//
// The answer describes the fibers' code, so this pass must see portable IR before it is optimised
// any further.

#include "codegen/simd/prepare/FindRestarts.h"

#include "codegen/ir/MemoryOperands.h"
#include "codegen/ir/Primitives.h"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/IR/CFG.h>

using namespace llvm;

namespace cucc::codegen {

static bool mayActBeforeWait(Function &thread) {
  df_iterator_default_set<BasicBlock *> leadToWaits;
  for (BasicBlock &block : thread) {
    bool waitFollows = false;
    // On fibers, a matrix operation may be put off until later in its basic block.
    const bool hasCollective =
        any_of(block, [](const Instruction &each) { return isCollective(primitiveOf(&each)); });
    for (Instruction &instruction : reverse(block)) {
      waitFollows |= hasCollective || hasProperty(primitiveOf(&instruction), Property::Suspends);
      if (waitFollows && mayActOutsideBlock(instruction))
        return true;
    }
    if (waitFollows)
      for (BasicBlock *previous : predecessors(&block))
        for (BasicBlock *earlier : inverse_depth_first_ext(previous, leadToWaits))
          if (any_of(*earlier, mayActOutsideBlock))
            return true;
  }
  return false;
}

void findRestarts(SimdKernel &kernel) {
  kernel.restartsAtWaits = !mayActBeforeWait(kernel.onlyRegion().function());
}

} // namespace cucc::codegen
