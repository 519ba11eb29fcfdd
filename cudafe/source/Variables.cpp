// In the source output, a device variable is an ordinary global, and host code identifies it by its
// address. That global is the first context's copy. The runtime keeps another copy for each other
// context.
#include "cudafe/source/Rewrites.h"

using namespace clang;

namespace cucc::cudafe::source {
namespace {

/// Whether each context needs its own copy of `variable`. Constant numbers are the same everywhere,
/// and may be needed in constant expressions.
bool differsBetweenContexts(const VarDecl &variable) {
  const QualType element = variable.getASTContext().getBaseElementType(variable.getType());
  const bool pointsToVariable =
      element->isObjectPointerType() && !element->getPointeeType()->isCharType();
  const bool isInDeviceMemory =
      variable.isStaticLocal()
          ? !variable.hasAttr<CUDASharedAttr>() && (!element.isConstQualified() || pointsToVariable)
          : isDeviceVariable(variable);
  return isInDeviceMemory && variable.hasGlobalStorage() && !isManaged(variable) &&
         !variable.isConstexpr() && !(element.isConstQualified() && element->isArithmeticType());
}

/// Returns the part of `statement` that must not be edited, because it must stay a constant
/// expression or is written elsewhere. The runtime relocates the addresses in a static variable's
/// initial value.
const Stmt *uneditablePart(const Stmt &statement) {
  if (const auto *parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(&statement))
    return parameter->getReplacement();
  for (const VarDecl *local : declaredVariables(statement))
    if (local->isConstexpr() || local->isStaticLocal())
      return &statement;
  return nullptr;
}

bool isDeducedByDecltype(QualType type) {
  const AutoType *deduced = type->getContainedAutoType();
  return deduced && deduced->isDecltypeAuto();
}

/// Adds to `names` the variable references that `statement` copies through decltype(auto). Once
/// such a reference is wrapped in a call, decltype(auto) would deduce a reference type.
void findDeducingNames(const Stmt &statement, const FunctionDecl &function,
                       llvm::DenseSet<const Stmt *> &names) {
  if (const auto *result = dyn_cast<ReturnStmt>(&statement);
      result && result->getRetValue() && !function.getReturnType()->isReferenceType() &&
      isDeducedByDecltype(function.getDeclaredReturnType()))
    names.insert(result->getRetValue()->IgnoreUnlessSpelledInSource());
  for (const VarDecl *local : declaredVariables(statement))
    if (local->hasInit() && !local->getType()->isReferenceType() &&
        isDeducedByDecltype(local->getType()))
      names.insert(local->getInit()->IgnoreUnlessSpelledInSource());
}

/// Returns the macro that maps the name `statement` to the running context's copy, or null if none
/// is needed. The name may also be a constant that refers or points to a variable, such as a
/// template parameter.
const char *locatorFor(const Stmt &statement, const FunctionDecl &function, const Editor &editor) {
  const auto needsLocating = [&](const ValueDecl *target) {
    const auto *variable = dyn_cast_if_present<VarDecl>(target);
    return variable && differsBetweenContexts(*variable) && editor.pieceAt(variable->getLocation());
  };
  const auto *name = dyn_cast<DeclRefExpr>(&statement);
  // The hidden variable of a range-based for has no text.
  if (name && name->getDecl()->isImplicit())
    return nullptr;
  if (name && name->isNonOdrUse() != NOUR_Constant)
    return !name->isNonOdrUse() && needsLocating(name->getDecl()) ? "CUCC_OWN_COPY" : nullptr;
  if ((!name && !isa<SubstNonTypeTemplateParmExpr>(statement)) || function.isConstexprSpecified())
    return nullptr;
  const Expr &constant = cast<Expr>(statement);
  Expr::EvalResult value;
  const auto valueNeedsLocating = [&] {
    return value.Val.isLValue() &&
           needsLocating(value.Val.getLValueBase().dyn_cast<const ValueDecl *>());
  };
  if (constant.getType()->isPointerType() && constant.EvaluateAsRValue(value, editor.ast))
    return valueNeedsLocating() ? "CUCC_OWN_ADDRESS" : nullptr;
  return constant.isGLValue() && constant.EvaluateAsLValue(value, editor.ast) &&
                 valueNeedsLocating()
             ? "CUCC_OWN_COPY"
             : nullptr;
}

/// Registers each static variable of `block` when a thread first passes its declaration, which is
/// before any thread changes it.
void registerStaticLocals(Editor &editor, const FunctionDecl &function, const CompoundStmt &block) {
  for (const Stmt *statement : block.body())
    for (const VarDecl *local : declaredVariables(*statement))
      if (local->isStaticLocal() && local->getIdentifier() && differsBetweenContexts(*local)) {
        editor.wrap(statement->getEndLoc(), Nesting::Statement, "",
                    " CUCC_LOCAL_VARIABLE(" + local->getName() + ")");
        requireOwnCopy(editor, function);
      }
}

} // namespace

void registerVariables(Editor &editor, const UserCode &code) {
  llvm::DenseSet<const VarDecl *> seen;
  for (const auto *variable : only<VarDecl>(code.declarations)) {
    if (!variable->isFileVarDecl() || variable->isTemplated() ||
        !variable->isThisDeclarationADefinition() || !isDeviceVariable(*variable) ||
        !seen.insert(variable).second)
      continue;
    StringRef kind =
        hasWritten<CUDAConstantAttr>(*variable) ? "kConstantVariable" : "kDeviceVariable";
    editor.text.registrations.push_back(llvm::formatv(
        "CUCC_VARIABLE({}, {}, {});", seen.size(), isManaged(*variable) ? "kManagedVariable" : kind,
        editor.spell(*variable, /*qualified=*/true)));
  }
}

void locateVariables(Editor &editor, const DeviceProgram &program) {
  for (const auto &[function, info] : program.userFunctions()) {
    llvm::DenseSet<const Stmt *> uneditable, deducing;
    for (const Stmt *statement : info.statements) {
      forEachEvaluated(uneditablePart(*statement),
                       [&](const Stmt &part) { uneditable.insert(&part); });
      if (const auto *block = dyn_cast<CompoundStmt>(statement))
        registerStaticLocals(editor, *function, *block);
      findDeducingNames(*statement, *function, deducing);
      const char *locator =
          uneditable.contains(statement) ? nullptr : locatorFor(*statement, *function, editor);
      if (!locator)
        continue;
      editor.wrap(statement->getSourceRange(), Nesting::Storage, Twine(locator) + "(", ")");
      if (deducing.contains(statement))
        editor.wrap(statement->getSourceRange(), Nesting::Conversion, "::cucc::source::copyOf(",
                    ")");
    }
  }
}

} // namespace cucc::cudafe::source
