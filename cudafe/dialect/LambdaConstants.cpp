// In device code a lambda may use a constant of the function around it without capturing it, even
// where it binds a reference, as in `[] { return std::min(kLimit, 3); }`. The lambda gets a copy.
// So does a member function of a local class.
#include "cudafe/dialect/Adapters.h"

using namespace clang;

namespace cucc::cudafe::dialect {

bool needsNoCapture(Sema &sema, const VarDecl &variable) {
  const CXXRecordDecl *record =
      variable.getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!followsDeviceRules(sema) || variable.getType()->isReferenceType() ||
      !variable.isUsableInConstantExpressions(sema.Context) ||
      (record && record->hasMutableFields()))
    return false;
  Session::current().hasUncapturedConstants = true;
  return true;
}

void copyUncapturedConstants(const Decl &function) {
  const auto *call = dyn_cast<CXXMethodDecl>(&function);
  if (!Session::current().hasUncapturedConstants || !call)
    return;
  const auto isUncaptured = [&](const VarDecl *variable) {
    return variable && variable->hasLocalStorage() && variable->getDeclContext() != call &&
           variable->isUsableInConstantExpressions(function.getASTContext()) &&
           llvm::none_of(call->getParent()->captures(), [&](const LambdaCapture &capture) {
             return capture.capturesVariable() && capture.getCapturedVar() == variable;
           });
  };
  // The code generator makes a copy of a constant whose name is marked as not an odr-use.
  forEachEvaluated(function, [&](const Stmt &statement) {
    for (Stmt *&child : const_cast<Stmt &>(statement).children())
      if (auto *name = dyn_cast_if_present<DeclRefExpr>(child);
          name && !name->isNonOdrUse() && isUncaptured(namedVariable(*name)))
        child =
            DeclRefExpr::Create(function.getASTContext(), {}, {}, name->getDecl(),
                                /*RefersToEnclosingVariableOrCapture=*/true, name->getLocation(),
                                name->getType(), VK_LValue, nullptr, nullptr, NOUR_Constant);
  });
}

} // namespace cucc::cudafe::dialect
