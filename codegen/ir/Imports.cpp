#include "codegen/ir/Imports.h"

#include "codegen/ir/Primitives.h"

using namespace llvm;

namespace cucc::codegen {

void dropUnreadBodies(Module &module) {
  for (Function &function : module)
    if (function.isMaterializable()) {
      function.deleteBody();
      function.setComdat(nullptr);
    }
}

void dropReplaceableBodies(Module &module) {
  for (Function &function : module)
    if (!function.isDeclaration() && function.isInterposable() && !isKernel(function)) {
      function.deleteBody();
      function.setComdat(nullptr);
    }
}

void dropAliasesAndLists(Module &module) {
  for (GlobalAlias &alias : make_early_inc_range(module.aliases())) {
    alias.replaceAllUsesWith(alias.getAliasee());
    alias.eraseFromParent();
  }
  for (GlobalVariable &variable : make_early_inc_range(module.globals()))
    if (variable.hasAppendingLinkage())
      variable.eraseFromParent();
}

void makeImport(GlobalObject &object) {
  object.setLinkage(object.isDeclaration() ? GlobalValue::ExternalLinkage
                                           : GlobalValue::AvailableExternallyLinkage);
  object.setVisibility(GlobalValue::DefaultVisibility);
  object.setDSOLocal(false);
}

} // namespace cucc::codegen
