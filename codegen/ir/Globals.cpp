#include "codegen/ir/Globals.h"

#include <llvm/Analysis/ValueTracking.h>

using namespace llvm;

namespace cucc::codegen {

GlobalVariable *addConstant(Module &module, Constant *value) {
  auto *variable = new GlobalVariable(module, value->getType(), /*isConstant=*/true,
                                      GlobalValue::PrivateLinkage, value, "cucc.record");
  variable->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  variable->setAlignment(Align(8));
  return variable;
}

GlobalVariable *addString(Module &module, StringRef text) {
  return addConstant(module, ConstantDataArray::getString(module.getContext(), text));
}

Constant *addTable(Module &module, ArrayRef<Constant *> rows) {
  if (rows.empty())
    return ConstantPointerNull::get(PointerType::getUnqual(module.getContext()));
  return addConstant(module,
                     ConstantArray::get(ArrayType::get(rows[0]->getType(), rows.size()), rows));
}

SmallVector<GlobalObject *> annotatedWith(StringRef annotation, const Module &module) {
  SmallVector<GlobalObject *> found;
  if (const GlobalVariable *annotations = module.getNamedGlobal("llvm.global.annotations"))
    for (Value *operand : annotations->getInitializer()->operands()) {
      const auto *entry = cast<User>(operand);
      if (StringRef text; getConstantStringInfo(entry->getOperand(1), text) && text == annotation)
        found.push_back(cast<GlobalObject>(entry->getOperand(0)->stripPointerCasts()));
    }
  return found;
}

void redirect(Function &declaration, const Twine &symbol) {
  FunctionCallee replacement = declaration.getParent()->getOrInsertFunction(
      symbol.str(), declaration.getFunctionType(), declaration.getAttributes());
  declaration.replaceAllUsesWith(replacement.getCallee());
  declaration.eraseFromParent();
}

} // namespace cucc::codegen
