// A GPU prints a warp's output call by call, in lane order. Our threads start in lane order, which
// gives the same output if there is one printf and each thread calls it at most once. In any other
// case the calls are marked to run in lock-step, as volatile accesses do.

#include "codegen/portable/MarkPrints.h"

#include "codegen/ir/CallGraphEffects.h"
#include "codegen/ir/Editing.h"
#include "codegen/ir/Primitives.h"

#include <llvm/Analysis/CFG.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

bool isInCycle(BasicBlock *block) {
  SmallVector<BasicBlock *> next(successors(block));
  return !next.empty() && isPotentiallyReachableFromMany(next, block, nullptr);
}

/// Whether some lanes of a warp may be held back while others go on.
bool mayReorderLanes(const Function &function, const CallGraphEffects &callGraph) {
  return any_of(instructions(function), [&](const Instruction &instruction) {
    return !isBlockBarrier(primitiveOf(&instruction)) &&
           (callGraph.effects(instruction) & (kSynchronises | kNeedsLockStep));
  });
}

} // namespace

void markPrints(Module &module) {
  const CallGraphEffects callGraph(module);
  for (Function &function : module) {
    if (!(callGraph.effects(function) & kPrints))
      continue;
    const auto prints = filter_to_vector(instructionsOf<CallInst>(function), [&](CallInst *call) {
      return callGraph.effects(*call) & kPrints;
    });
    // Another unit cannot know that the function prints, and may call it in a loop.
    const bool hasUnseenCallers =
        isRelocatable(module) && !isKernel(function) && !function.hasLocalLinkage();
    if (prints.size() > 1 || hasUnseenCallers || isInCycle(prints.front()->getParent()) ||
        mayReorderLanes(function, callGraph))
      for (CallInst *call : prints)
        call->addFnAttr(Attribute::get(module.getContext(), kLockStepAttribute));
  }
}

} // namespace cucc::codegen
