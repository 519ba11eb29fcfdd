// A thread can do without a stack if it suspends only in the kernel itself, never in a function
// that the kernel calls.

#include "codegen/fibers/ChooseStackless.h"

#include "codegen/ir/CallGraphEffects.h"
#include "codegen/ir/Editing.h"
#include "codegen/ir/Globals.h"
#include "cucc/abi/stackless.h"

using namespace llvm;

namespace cucc::codegen {

/// Every thread of a block has its own variables in a frame, whereas threads that happen not to
/// wait share one stack. With large variables, that sharing is worth more than quick switches.
constexpr uint64_t kMaxLocalBytes = 4096;

/// A pointer may lead into another module, of which nothing is known.
static bool callsThroughPointer(Function *function) {
  return any_of(instructionsOf<CallInst>(*function), std::mem_fn(&CallInst::isIndirectCall));
}

static bool canBeStackless(Function &kernel, const CallGraphEffects &callGraph) {
  // The linker may choose another object's copy, which the record of this one does not describe.
  if (kernel.isWeakForLinker())
    return false;
  for (const CallInst *call : instructionsOf<CallInst>(kernel))
    if (callGraph.calleeEffects(*call) & (kMaySuspend | kExits))
      return false;
  if (any_of(callGraph.functionsFrom(kernel), callsThroughPointer))
    return false;

  const Effects effects = callGraph.effects(kernel);
  uint64_t bytes = 0;
  for (const AllocaInst *variable : instructionsOf<AllocaInst>(kernel)) {
    if (!variable->isStaticAlloca() || variable->getAlign() > abi::kFrameAlignment)
      return false;
    bytes += *variable->getAllocationSize(kernel.getDataLayout());
  }
  return !(effects & kMaySuspend) || (bytes <= kMaxLocalBytes && !(effects & kNeedsOneStack));
}

void chooseStackless(Module &module) {
  const CallGraphEffects callGraph(module);
  for (Function &kernel : definedFunctions(module))
    if (isKernel(kernel) && canBeStackless(kernel, callGraph))
      kernel.addFnAttr(kStacklessAttribute);
}

} // namespace cucc::codegen
