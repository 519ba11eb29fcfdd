// Rewrites in ISO C++ what only nvcc's dialect allows.
#include "cudafe/source/Rewrites.h"

using namespace clang;

namespace cucc::cudafe::source {
namespace {

bool hidesTemplateParameter(const VarDecl &variable) {
  if (!variable.isLocalVarDecl() || !variable.getIdentifier())
    return false;
  for (const DeclContext *scope = variable.getDeclContext(); scope; scope = scope->getParent())
    if (const TemplateParameterList *parameters = cast<Decl>(scope)->getDescribedTemplateParams())
      if (llvm::any_of(*parameters, [&](const NamedDecl *parameter) {
            return parameter->getIdentifier() == variable.getIdentifier();
          }))
        return true;
  return false;
}

class Standardiser : public UserCodeVisitor {
public:
  using UserCodeVisitor::UserCodeVisitor;

  bool VisitUnaryOperator(UnaryOperator *address) override {
    if (address->getOpcode() == UO_AddrOf && isa<MaterializeTemporaryExpr>(address->getSubExpr()))
      editor.wrap(address->getSubExpr()->getSourceRange(), Nesting::Operand, "cucc::temporary(",
                  ")");
    return true;
  }

  bool VisitBinaryOperator(BinaryOperator *comparison) override {
    for (const Expr *operand : {comparison->getLHS(), comparison->getRHS()})
      if (const auto *zero = dyn_cast<ImplicitCastExpr>(operand);
          zero && zero->getCastKind() == CK_NullToPointer &&
          (comparison->isRelationalOp() ||
           isa<CXXBoolLiteralExpr, CharacterLiteral>(zero->IgnoreParenImpCasts())))
        editor.wrap(zero->getSourceRange(), Nesting::Operand, "(void *)", "");
    return true;
  }

  /// A cast whose parentheses have one location was inserted by dialect/Expressions.cpp.
  bool VisitCStyleCastExpr(CStyleCastExpr *cast) override {
    if (cast->getLParenLoc() == cast->getRParenLoc() && cast->getType()->isIntegerType())
      editor.wrap(cast->getSubExpr()->getSourceRange(), Nesting::Operand,
                  "(" + cast->getType().getCanonicalType().getAsString() + ")(", ")");
    return true;
  }

  /// The dialect reads a narrowing reinterpret_cast as a static_cast of such a cast.
  bool VisitCXXStaticCastExpr(CXXStaticCastExpr *cast) override {
    if (std::optional<unsigned> keyword = editor.pieceAt(cast->getOperatorLoc());
        keyword && editor.kindOf(*keyword) == tok::kw_reinterpret_cast)
      editor.replace({*keyword, *keyword}, "static_cast");
    return true;
  }

  bool VisitCXXDependentScopeMemberExpr(CXXDependentScopeMemberExpr *member) override {
    if (member->hasExplicitTemplateArgs() && !member->isImplicitAccess())
      requireTemplateKeyword(member->getMemberLoc());
    return true;
  }

  bool VisitDependentScopeDeclRefExpr(DependentScopeDeclRefExpr *name) override {
    if (name->hasExplicitTemplateArgs())
      requireTemplateKeyword(name->getLocation());
    return true;
  }

  bool VisitVarDecl(VarDecl *variable) override {
    if (hidesTemplateParameter(*variable))
      editor.wrap(variable->getLocation(), Nesting::Storage, "", "_");
    return true;
  }

  bool VisitDeclRefExpr(DeclRefExpr *name) override {
    if (const VarDecl *variable = namedVariable(*name);
        variable && hidesTemplateParameter(*variable))
      editor.wrap(name->getLocation(), Nesting::Storage, "", "_");
    return true;
  }

  bool VisitTemplateSpecializationTypeLoc(TemplateSpecializationTypeLoc type) override {
    const TemplateDecl *named = type.getTypePtr()->getTemplateName().getAsTemplateDecl();
    if (named && !type.getQualifierLoc() &&
        named->getDeclContext()->Equals(findToolkitNamespace(editor.ast, "legacy")))
      editor.wrap(type.getTemplateNameLoc(), Nesting::Storage, "cucc::legacy::", "");
    return true;
  }

  /// Device code may leave a result undefined that its caller does not use.
  bool VisitFunctionDecl(FunctionDecl *function) override {
    if (!function->doesThisDeclarationHaveABody() || !isDeviceOnly(*function) ||
        function->isTemplateInstantiation() || !function->getReturnType()->isScalarType())
      return true;
    bool returns = false;
    forEachEvaluated(function->getBody(), [&](const Stmt &statement) {
      const auto *exit = dyn_cast<ReturnStmt>(&statement);
      returns |= exit != nullptr;
      if (exit && !exit->getRetValue())
        editor.wrap(exit->getReturnLoc(), Nesting::Storage, "", " {}");
    });
    if (!returns)
      editor.wrap(function->getBody()->getEndLoc(), Nesting::Storage, "return {}; ", "");
    return true;
  }

private:
  void requireTemplateKeyword(SourceLocation name) {
    std::optional<unsigned> piece = editor.pieceAt(name);
    if (piece && editor.kindOf(editor.previous(*piece)) != tok::kw_template)
      editor.wrap(name, Nesting::Storage, "template ", "");
  }
};

} // namespace

void standardise(Editor &editor) {
  Standardiser(editor).run();
  // __noinline__ cannot be a macro, because the C++ library uses it as an attribute's name.
  for (auto [index, piece] : llvm::enumerate(editor.text.pieces))
    if (piece.kind == tok::kw___noinline__ &&
        !llvm::is_contained({tok::r_paren, tok::comma, tok::r_square},
                            editor.kindOf(editor.next(index))))
      piece.replacement = "__attribute__((noinline))";
}

} // namespace cucc::cudafe::source
