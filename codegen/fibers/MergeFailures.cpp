// An alignment test rejoins the kernel after it fails, so that it adds no exit to a loop. The back
// end would then keep registers alive across each of an unrolled kernel's thousands of failures. By
// now nothing depends on the shape of the control flow, so the failures can end it:
//
//   if (p & 15) misaligned();          if (p & 15) goto fail;
//   if (q & 15) misaligned();    =>    if (q & 15) goto fail;
//                                      ...
//                                      fail: misaligned(); unreachable

#include "codegen/fibers/MergeFailures.h"

#include "codegen/ir/Editing.h"
#include "codegen/ir/Primitives.h"

#include <llvm/Transforms/Utils/Local.h>

using namespace llvm;

namespace cucc::codegen {

void mergeFailures(Function &function) {
  DenseMap<const DILocation *, BasicBlock *> failures;
  for (CallInst *call : instructionsOf<CallInst>(function)) {
    BasicBlock *block = call->getParent();
    if (primitiveOf(call) != Primitive::Misaligned || &block->front() != call || block->size() != 2)
      continue;
    changeToUnreachable(block->getTerminator());
    if (const auto [first, isNew] = failures.try_emplace(call->getDebugLoc().get(), block);
        !isNew) {
      block->replaceAllUsesWith(first->second);
      block->eraseFromParent();
    }
  }
}

} // namespace cucc::codegen
