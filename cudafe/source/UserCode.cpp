#include "cudafe/source/UserCode.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>

using namespace clang;

namespace cucc::cudafe::source {
namespace {

struct Collector : DynamicRecursiveASTVisitor {
  bool VisitDecl(Decl *declaration) override {
    code.declarations.push_back(declaration);
    return true;
  }

  bool VisitStmt(Stmt *statement) override {
    code.statements.push_back(statement);
    return true;
  }

  bool VisitRecordTypeLoc(RecordTypeLoc type) override {
    code.recordTypes.push_back(type);
    return true;
  }

  bool VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc type) override {
    code.templateTypes.push_back(type);
    return true;
  }

  /// The base class looks into a lambda without visiting its call operators as functions.
  bool TraverseLambdaExpr(LambdaExpr *lambda) override {
    for (Expr *capture : lambda->capture_inits())
      TraverseStmt(capture);
    if (FunctionTemplateDecl *generic = lambda->getDependentCallOperator())
      return TraverseDecl(generic);
    return TraverseDecl(lambda->getCallOperator());
  }

  /// The base class also skips the body of a call operator, which it expects to have seen in the
  /// lambda.
  bool TraverseCXXMethodDecl(CXXMethodDecl *method) override {
    if (!isLambdaCallOperator(method))
      return DynamicRecursiveASTVisitor::TraverseCXXMethodDecl(method);
    return VisitDecl(method) && TraverseStmt(method->getBody());
  }

  UserCode code;
};

} // namespace

UserCode findUserCode(const Editor &editor, bool withInstances) {
  Collector collector;
  collector.ShouldVisitTemplateInstantiations = withInstances;
  for (Decl *declaration : editor.ast.getTranslationUnitDecl()->decls())
    if (editor.pieceAt(declaration->getLocation()) || editor.pieceAt(declaration->getEndLoc()))
      collector.TraverseDecl(declaration);
  return std::move(collector.code);
}

} // namespace cucc::cudafe::source
