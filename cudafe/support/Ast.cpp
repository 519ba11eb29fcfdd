#include "cudafe/support/Ast.h"

#include <clang/Frontend/MultiplexConsumer.h>

using namespace clang;

namespace cucc::cudafe {

bool isInSystemHeader(const Decl &declaration) {
  return declaration.getASTContext().getSourceManager().isInSystemHeader(declaration.getLocation());
}

bool isInGlobalNamespace(const Decl &declaration) {
  return declaration.getDeclContext()->getRedeclContext()->isTranslationUnit();
}

bool isNamed(const NamedDecl &declaration, ArrayRef<StringRef> names) {
  return declaration.getIdentifier() && llvm::is_contained(names, declaration.getName());
}

const VarDecl *namedVariable(const Stmt &statement) {
  const auto *name = dyn_cast<DeclRefExpr>(&statement);
  return name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
}

SmallVector<const VarDecl *> declaredVariables(const Stmt &statement) {
  SmallVector<const VarDecl *> variables;
  if (const auto *declarations = dyn_cast<DeclStmt>(&statement))
    for (const Decl *declaration : declarations->decls())
      if (const auto *variable = dyn_cast<VarDecl>(declaration))
        variables.push_back(variable);
  return variables;
}

void forEachEvaluated(const Stmt *root, StmtVisitor visit) {
  SmallVector<const Stmt *> pending = {root};
  while (!pending.empty()) {
    const Stmt *statement = pending.pop_back_val();
    if (!statement || isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr, ConstantExpr>(statement))
      continue;
    visit(*statement);
    size_t first = pending.size();
    if (const auto *lambda = dyn_cast<LambdaExpr>(statement))
      llvm::append_range(pending, lambda->capture_inits());
    else if (const auto *argument = dyn_cast<CXXDefaultArgExpr>(statement))
      pending.push_back(argument->getExpr());
    else if (const auto *initialiser = dyn_cast<CXXDefaultInitExpr>(statement))
      pending.push_back(initialiser->getExpr());
    else
      llvm::append_range(pending, statement->children());
    std::reverse(pending.begin() + first, pending.end());
  }
}

void forEachEvaluated(const Decl &function, StmtVisitor visit) {
  if (const auto *constructor = dyn_cast<CXXConstructorDecl>(&function))
    for (const CXXCtorInitializer *initialiser : constructor->inits())
      forEachEvaluated(initialiser->getInit(), visit);
  forEachEvaluated(function.getBody(), visit);
}

std::unique_ptr<ASTConsumer> chain(std::unique_ptr<ASTConsumer> first,
                                   std::unique_ptr<ASTConsumer> second) {
  std::vector<std::unique_ptr<ASTConsumer>> consumers;
  consumers.push_back(std::move(first));
  consumers.push_back(std::move(second));
  return std::make_unique<MultiplexConsumer>(std::move(consumers));
}

} // namespace cucc::cudafe
