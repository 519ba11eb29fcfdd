// Old C habits that nvcc tolerates.
#include "cudafe/dialect/Dialect.h"
#include "cudafe/dialect/Wrap.h"

#include <clang/Sema/Sema.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Whether every jump in `statement` is a switch's, and can skip nothing but initialisers.
bool hasOnlyHarmlessJumps(const Stmt *statement, const ASTContext &context) {
  if (!statement)
    return true;
  if (isa<GotoStmt, IndirectGotoStmt, StmtExpr>(statement))
    return false;
  if (const auto *declarations = dyn_cast<DeclStmt>(statement))
    for (const Decl *declaration : declarations->decls())
      if (const auto *variable = dyn_cast<VarDecl>(declaration);
          variable && variable->needsDestruction(context))
        return false;
  return llvm::all_of(statement->children(),
                      [&](const Stmt *child) { return hasOnlyHarmlessJumps(child, context); });
}

} // namespace

/// In device code, a case label may follow an initialised variable.
CUCC_WRAP(void, diagnoseInvalidJumps, Sema &sema, Stmt *body) {
  if (!isDeviceCode(sema) || !hasOnlyHarmlessJumps(body, sema.Context))
    original::diagnoseInvalidJumps(sema, body);
}

/// `main` returns int if it does not say.
CUCC_WRAP(TypeSourceInfo *, getTypeForDeclarator, Sema &sema, Declarator &declarator) {
  if (!declarator.getDeclSpec().hasTypeSpecifier() && declarator.getIdentifier() &&
      declarator.getIdentifier()->isStr("main")) {
    const char *conflict = nullptr;
    unsigned diagnostic = 0;
    declarator.getMutableDeclSpec().SetTypeSpecType(DeclSpec::TST_int,
                                                    declarator.getIdentifierLoc(), conflict,
                                                    diagnostic, sema.getPrintingPolicy());
  }
  return original::getTypeForDeclarator(sema, declarator);
}

} // namespace cucc::cudafe::dialect
