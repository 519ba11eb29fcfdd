// Checked code must use the object's own variables, and a pointer to a function must be the same in
// checked and unchecked code. So variables and function addresses become imports. Anything that the
// optimiser removed from the object is defined again in the checked module.

#include "codegen/sanitizer/Isolate.h"

#include "codegen/ir/Globals.h"
#include "codegen/ir/Imports.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

using namespace llvm;

namespace cucc::codegen {
namespace {

void importVariable(GlobalVariable &variable) {
  // A constant table of numbers keeps its initialiser, for the optimiser to fold loads from.
  if (!variable.isConstant() || !variable.hasDefinitiveInitializer() ||
      variable.getInitializer()->needsRelocation())
    variable.setInitializer(nullptr);
  makeImport(variable);
}

/// Reads the functions whose code `root` needs.
Error materialiseFrom(Function &root, const StringSet<> &objectSymbols) {
  SetVector<Constant *> needed;
  needed.insert(&root);
  auto addOperands = [&](User &user) {
    for (Use &operand : user.operands())
      if (auto *constant = dyn_cast<Constant>(operand);
          constant && !isa<ConstantData>(constant) &&
          (isCallee(operand) || isa<GlobalAlias>(user) ||
           !objectSymbols.contains(constant->getName())))
        needed.insert(constant);
  };
  for (size_t next = 0; next < needed.size(); ++next) {
    auto *function = dyn_cast<Function>(needed[next]);
    if (!function) {
      addOperands(*needed[next]);
      continue;
    }
    if (Error error = function->materialize())
      return error;
    for (Instruction &instruction : instructions(*function))
      addOperands(instruction);
  }
  dropUnreadBodies(*root.getParent());
  return root.getParent()->materializeAll();
}

} // namespace

Error isolate(Function &root, const StringSet<> &objectSymbols) {
  if (Error error = materialiseFrom(root, objectSymbols))
    return error;
  Module &module = *root.getParent();
  dropAliasesAndLists(module);
  for (GlobalObject *object : to_vector(make_pointer_range(module.global_objects()))) {
    object->setComdat(nullptr);
    const bool isInObject = objectSymbols.contains(object->getName());
    if (auto *variable = dyn_cast<GlobalVariable>(object); variable && isInObject) {
      importVariable(*variable);
    } else if (object->isDeclaration()) {
      makeImport(*object);
    } else {
      object->setVisibility(GlobalValue::DefaultVisibility);
      object->setLinkage(object == &root ? GlobalValue::ExternalLinkage
                                         : GlobalValue::InternalLinkage);
      if (isInObject)
        referThroughImport(*object, kCheckedSuffix);
    }
  }
  return Error::success();
}

} // namespace cucc::codegen
