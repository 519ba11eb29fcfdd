#include "codegen/ir/InlineLate.h"

#include "codegen/ir/Assert.h"

#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/Cloning.h>

using namespace llvm;

namespace cucc::codegen {

void postponeInlining(Function &function, StringRef kind) {
  function.addFnAttr(kInlineLateAttribute, kind);
  function.removeFnAttr(Attribute::AlwaysInline);
  function.addFnAttr(Attribute::NoInline);
  function.setNotConvergent();
  function.setDoesNotAccessMemory();
  function.setDoesNotThrow();
  function.setWillReturn();
  function.setSpeculatable();
}

bool inlineLate(Module &module, StringRef kind) {
  bool any = false;
  for (Function &function : make_early_inc_range(module)) {
    if (!isInlinedLate(function, kind))
      continue;
    any = true;
    while (!function.use_empty()) {
      InlineFunctionInfo info;
      const InlineResult result = InlineFunction(*cast<CallInst>(function.user_back()), info);
      CUCC_ASSERT(result.isSuccess(), "a postponed function can be inlined");
    }
    function.eraseFromParent();
  }
  return any;
}

} // namespace cucc::codegen
