#include "codegen/ir/Imports.h"

#include "codegen/ir/Globals.h"
#include "codegen/ir/PortableIr.h"

using namespace llvm;

namespace cucc::codegen {

static void dropBody(Function &function) {
  function.deleteBody();
  function.setComdat(nullptr);
}

void dropUnreadBodies(Module &module) {
  for (Function &function : module)
    if (function.isMaterializable())
      dropBody(function);
}

void dropReplaceableBodies(Module &module) {
  for (Function &function : definedFunctions(module))
    if (function.isInterposable() && !isKernel(function))
      dropBody(function);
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

void referThroughImport(GlobalObject &definition, StringRef suffix) {
  Module &module = *definition.getParent();
  GlobalObject *import = nullptr;
  if (auto *function = dyn_cast<Function>(&definition))
    import =
        Function::Create(function->getFunctionType(), GlobalValue::ExternalLinkage, "", module);
  else
    import = new GlobalVariable(module, definition.getValueType(), /*isConstant=*/false,
                                GlobalValue::ExternalLinkage, nullptr);
  import->takeName(&definition);
  definition.setName(import->getName() + suffix);
  definition.replaceUsesWithIf(
      import, [&](Use &use) { return definition.isInterposable() || !isCallee(use); });
}

} // namespace cucc::codegen
