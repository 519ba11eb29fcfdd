// A device variable is an ordinary global, which host code knows by its own address. That is the
// first device's copy, and the runtime keeps one for each other device.
#include "cudafe/dialect/Dialect.h"
#include "cudafe/source/Rewrites.h"
#include "cudafe/source/UserCodeVisitor.h"

using namespace clang;

namespace cucc::cudafe::source {
namespace {

class VariableRegistrar : public UserCodeVisitor {
public:
  using UserCodeVisitor::UserCodeVisitor;

  bool VisitVarDecl(VarDecl *variable) override {
    bool isConstant = dialect::hasWritten<CUDAConstantAttr>(*variable);
    if (!variable->isFileVarDecl() || variable->isTemplated() ||
        !variable->isThisDeclarationADefinition() ||
        !(isConstant || dialect::hasWritten<CUDADeviceAttr>(*variable)) ||
        !seen.insert(variable).second)
      return true;
    PrintingPolicy policy = editor.ast.getPrintingPolicy();
    policy.SuppressUnwrittenScope = true;
    std::string registration;
    llvm::raw_string_ostream stream(registration);
    stream << "CUCC_VARIABLE(" << seen.size() << ", "
           << (dialect::isManaged(*variable) ? "kManagedVariable"
               : isConstant                  ? "kConstantVariable"
                                             : "kDeviceVariable")
           << ", ::";
    variable->getNameForDiagnostic(stream, policy, /*Qualified=*/true);
    editor.text.registrations.push_back(registration + ");");
    return true;
  }

private:
  llvm::DenseSet<const VarDecl *> seen;
};

/// Constant numbers are the same everywhere, and may be needed in constant expressions.
bool differsBetweenDevices(const VarDecl &variable) {
  const QualType element = variable.getASTContext().getBaseElementType(variable.getType());
  const bool pointsToVariable =
      element->isObjectPointerType() && !element->getPointeeType()->isCharType();
  const bool isInDeviceMemory =
      variable.isStaticLocal()
          ? !variable.hasAttr<CUDASharedAttr>() && (!element.isConstQualified() || pointsToVariable)
          : dialect::hasWritten<CUDADeviceAttr>(variable) ||
                dialect::hasWritten<CUDAConstantAttr>(variable);
  return isInDeviceMemory && variable.hasGlobalStorage() && !dialect::isManaged(variable) &&
         !variable.isConstexpr() && !(element.isConstQualified() && element->isArithmeticType());
}

/// The part of `statement` that must stay a constant expression, or is not written where it stands.
/// The runtime relocates the addresses in the initial value of a static variable.
const Stmt *untouchablePart(const Stmt &statement) {
  if (const auto *parameter = dyn_cast<SubstNonTypeTemplateParmExpr>(&statement))
    return parameter->getReplacement();
  if (const auto *declarations = dyn_cast<DeclStmt>(&statement))
    for (const Decl *declaration : declarations->decls())
      if (const auto *local = dyn_cast<VarDecl>(declaration);
          local && (local->isConstexpr() || local->isStaticLocal()))
        return &statement;
  return nullptr;
}

bool isDeducedByDecltype(QualType type) {
  const AutoType *deduced = type->getContainedAutoType();
  return deduced && deduced->isDecltypeAuto();
}

/// Adds the names that `statement` copies by decltype(auto). Of a call, that would make a
/// reference.
void findDeducingNames(const Stmt &statement, const FunctionDecl &function,
                       llvm::DenseSet<const Stmt *> &names) {
  if (const auto *result = dyn_cast<ReturnStmt>(&statement);
      result && result->getRetValue() && !function.getReturnType()->isReferenceType() &&
      isDeducedByDecltype(function.getDeclaredReturnType()))
    names.insert(result->getRetValue()->IgnoreUnlessSpelledInSource());
  if (const auto *declarations = dyn_cast<DeclStmt>(&statement))
    for (const Decl *declaration : declarations->decls())
      if (const auto *local = dyn_cast<VarDecl>(declaration);
          local && local->hasInit() && !local->getType()->isReferenceType() &&
          isDeducedByDecltype(local->getType()))
        names.insert(local->getInit()->IgnoreUnlessSpelledInSource());
}

/// The macro that gives the running device's version of a name, or null if it needs none. A name
/// may also be a constant that refers or points to a variable, such as a template's parameter.
const char *locatorFor(const Stmt &statement, const FunctionDecl &function, const Editor &editor) {
  const auto needsLocating = [&](const ValueDecl *target) {
    const auto *variable = dyn_cast_if_present<VarDecl>(target);
    return variable && differsBetweenDevices(*variable) && editor.pieceAt(variable->getLocation());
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

/// Each is registered when a thread first passes its declaration, which is before any changes it.
void registerStaticLocals(Editor &editor, const FunctionDecl &function, const CompoundStmt &block) {
  for (const Stmt *statement : block.body())
    if (const auto *declarations = dyn_cast<DeclStmt>(statement))
      for (const Decl *declaration : declarations->decls())
        if (const auto *local = dyn_cast<VarDecl>(declaration); local && local->isStaticLocal() &&
                                                                local->getIdentifier() &&
                                                                differsBetweenDevices(*local)) {
          editor.wrap(declarations->getEndLoc(), Editor::Layer::Statement, "",
                      " CUCC_LOCAL_VARIABLE(" + local->getName() + ")");
          requireOwnCopy(editor, function);
        }
}

} // namespace

void registerVariables(Editor &editor) { VariableRegistrar(editor).run(); }

void locateVariables(Editor &editor, const DeviceProgram &program) {
  for (const auto &[function, facts] : program.functions) {
    if (!facts.isUsers)
      continue;
    llvm::DenseSet<const Stmt *> untouchable, deducing;
    for (const Stmt *statement : facts.statements) {
      forEachEvaluated(untouchablePart(*statement),
                       [&](const Stmt &part) { untouchable.insert(&part); });
      if (const auto *block = dyn_cast<CompoundStmt>(statement))
        registerStaticLocals(editor, *function, *block);
      findDeducingNames(*statement, *function, deducing);
      const char *locator =
          untouchable.contains(statement) ? nullptr : locatorFor(*statement, *function, editor);
      if (!locator)
        continue;
      editor.wrap(statement->getSourceRange(), Editor::Layer::Storage, Twine(locator) + "(", ")");
      if (deducing.contains(statement))
        editor.wrap(statement->getSourceRange(), Editor::Layer::Conversion,
                    "::cucc::source::copyOf(", ")");
    }
  }
}

} // namespace cucc::cudafe::source
