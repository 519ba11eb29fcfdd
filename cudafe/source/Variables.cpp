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
  const bool isInDeviceMemory =
      variable.isStaticLocal() ? !variable.hasAttr<CUDASharedAttr>() && !element.isConstQualified()
                               : dialect::hasWritten<CUDADeviceAttr>(variable) ||
                                     dialect::hasWritten<CUDAConstantAttr>(variable);
  return isInDeviceMemory && variable.hasGlobalStorage() && !dialect::isManaged(variable) &&
         !variable.isConstexpr() && !(element.isConstQualified() && element->isArithmeticType());
}

/// The part of `statement` that must stay a constant expression, or is not written where it stands.
const Stmt *untouchablePart(const Stmt &statement) {
  if (isa<SubstNonTypeTemplateParmExpr>(statement))
    return &statement;
  if (const auto *declarations = dyn_cast<DeclStmt>(&statement))
    for (const Decl *declaration : declarations->decls())
      if (const auto *local = dyn_cast<VarDecl>(declaration); local && local->isConstexpr())
        return &statement;
  return nullptr;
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
    llvm::DenseSet<const Stmt *> untouchable;
    for (const Stmt *statement : facts.statements) {
      forEachEvaluated(untouchablePart(*statement),
                       [&](const Stmt &part) { untouchable.insert(&part); });
      if (const auto *block = dyn_cast<CompoundStmt>(statement))
        registerStaticLocals(editor, *function, *block);
      const auto *use = dyn_cast<DeclRefExpr>(statement);
      const auto *variable = use ? dyn_cast<VarDecl>(use->getDecl()) : nullptr;
      if (variable && !use->isNonOdrUse() && !untouchable.contains(use) &&
          differsBetweenDevices(*variable) && editor.pieceAt(variable->getLocation()))
        editor.wrap(use->getSourceRange(), Editor::Layer::Storage, "CUCC_OWN_COPY(", ")");
    }
  }
}

} // namespace cucc::cudafe::source
