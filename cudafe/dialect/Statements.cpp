// Old C habits that nvcc tolerates.
#include "cudafe/dialect/Hook.h"

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Whether all jumps in `statement` come from switch statements, and can skip only initialisers.
bool hasOnlyHarmlessJumps(const Stmt *statement, const ASTContext &context) {
  if (!statement)
    return true;
  if (isa<GotoStmt, IndirectGotoStmt, StmtExpr>(statement))
    return false;
  for (const VarDecl *variable : declaredVariables(*statement))
    if (variable->needsDestruction(context))
      return false;
  return llvm::all_of(statement->children(),
                      [&](const Stmt *child) { return hasOnlyHarmlessJumps(child, context); });
}

} // namespace

/// In device code, a case label may follow an initialised variable.
CUCC_HOOK(void, diagnoseInvalidJumps, Sema &sema, Stmt *body) {
  if (!isDeviceCode(sema) || !hasOnlyHarmlessJumps(body, sema.Context))
    original::diagnoseInvalidJumps(sema, body);
}

/// `main` may be declared without a return type.
CUCC_HOOK(TypeSourceInfo *, getTypeForDeclarator, Sema &sema, Declarator &declarator) {
  if (!declarator.getDeclSpec().hasTypeSpecifier() && declarator.getIdentifier() &&
      declarator.getIdentifier()->isStr("main")) {
    const char *conflict = nullptr;
    unsigned diagnostic = 0;
    declarator.getMutableDeclSpec().SetTypeSpecType(DeclSpec::TST_int,
                                                    declarator.getIdentifierLoc(), conflict,
                                                    diagnostic, sema.getPrintingPolicy());
  }
  normaliseFunctionDeclarator(declarator);
  const auto build = [&] { return original::getTypeForDeclarator(sema, declarator); };
  return withPlainElements(sema, declarator,
                           [&] { return withAutoParameters(sema, declarator, build); });
}

} // namespace cucc::cudafe::dialect
