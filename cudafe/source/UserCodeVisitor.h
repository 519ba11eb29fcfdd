// The base of the rewrites that walk the user's declarations.
#pragma once

#include "cudafe/source/Editor.h"

#include <clang/AST/DynamicRecursiveASTVisitor.h>

namespace cucc::cudafe::source {

/// Visits the declarations that the user wrote, and the instances of the user's templates.
class UserCodeVisitor : public clang::DynamicRecursiveASTVisitor {
public:
  explicit UserCodeVisitor(Editor &editor) : editor(editor) {
    ShouldVisitTemplateInstantiations = true;
  }

  void run() {
    for (clang::Decl *declaration : editor.ast.getTranslationUnitDecl()->decls())
      if (editor.pieceAt(declaration->getLocation()) || editor.pieceAt(declaration->getEndLoc()))
        TraverseDecl(declaration);
  }

  /// The base class looks into a lambda without visiting its call operators as functions.
  bool TraverseLambdaExpr(clang::LambdaExpr *lambda) override {
    for (clang::Expr *capture : lambda->capture_inits())
      TraverseStmt(capture);
    if (clang::FunctionTemplateDecl *generic = lambda->getDependentCallOperator())
      return TraverseDecl(generic);
    return TraverseDecl(lambda->getCallOperator());
  }

  /// The base class also skips the body of a call operator, which it expects to have seen in the
  /// lambda.
  bool TraverseCXXMethodDecl(clang::CXXMethodDecl *method) override {
    if (!clang::isLambdaCallOperator(method))
      return clang::DynamicRecursiveASTVisitor::TraverseCXXMethodDecl(method);
    return VisitFunctionDecl(method) && TraverseStmt(method->getBody());
  }

protected:
  Editor &editor;
};

} // namespace cucc::cudafe::source
