// LLVM takes a __restrict__ pointer to mean that nothing else writes its memory during the call,
// and would carry a loaded value across a barrier. In CUDA other threads do write it, so the
// promise is dropped wherever their writes can become visible.
//
// The passes that keep lanes in lock-step and that find waits each look at one function. So a
// function that polls memory is inlined into its callers, even under -G.

#include "codegen/portable/ExposeSynchronisation.h"

#include "codegen/ir/CallGraphEffects.h"

using namespace llvm;

namespace cucc::codegen {
namespace {

void dropNoAlias(Function &function) {
  for (Argument &parameter : function.args())
    if (parameter.hasNoAliasAttr() && !parameter.hasAttribute(kInPlaceAttribute) &&
        !parameter.hasStructRetAttr()) {
      parameter.removeAttr(Attribute::NoAlias);
      if (isKernel(function))
        parameter.addAttr(Attribute::get(function.getContext(), kRestrictAttribute));
    }
}

void forceInline(Function &function) {
  function.removeFnAttr(Attribute::OptimizeNone);
  function.removeFnAttr(Attribute::NoInline);
  function.addFnAttr(Attribute::AlwaysInline);
}

} // namespace

void exposeSynchronisation(Module &module) {
  const CallGraphEffects callGraph(module);
  for (Function &function : definedFunctions(module)) {
    const Effects effects = callGraph.effects(function) & ~kPrints;
    if (effects)
      dropNoAlias(function);
    else
      function.setNotConvergent();
    if ((effects & (kNeedsLockStep | kPolls)) && !isKernel(function) &&
        !callGraph.isRecursive(function))
      forceInline(function);
  }
}

} // namespace cucc::codegen
