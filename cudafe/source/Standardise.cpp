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

/// Appends an underscore to each local variable that hides a template parameter.
void renameHidingVariables(Editor &editor, const UserCode &code) {
  for (const auto *variable : only<VarDecl>(code.declarations))
    if (hidesTemplateParameter(*variable))
      editor.wrap(variable->getLocation(), Nesting::Storage, "", "_");
  for (const auto *name : only<DeclRefExpr>(code.statements))
    if (const VarDecl *variable = namedVariable(*name);
        variable && hidesTemplateParameter(*variable))
      editor.wrap(name->getLocation(), Nesting::Storage, "", "_");
}

/// Writes out the conversions that dialect/Expressions.cpp has made implicitly.
void spellConversions(Editor &editor, const UserCode &code) {
  for (const auto *comparison : only<BinaryOperator>(code.statements))
    for (const Expr *operand : {comparison->getLHS(), comparison->getRHS()})
      if (const auto *zero = dyn_cast<ImplicitCastExpr>(operand);
          zero && zero->getCastKind() == CK_NullToPointer &&
          (comparison->isRelationalOp() ||
           isa<CXXBoolLiteralExpr, CharacterLiteral>(zero->IgnoreParenImpCasts())))
        editor.wrap(zero->getSourceRange(), Nesting::Operand, "(void *)");
  // A cast that the dialect inserted has the same location for both parentheses.
  for (const auto *cast : only<CStyleCastExpr>(code.statements))
    if (cast->getLParenLoc() == cast->getRParenLoc() && cast->getType()->isIntegerType())
      editor.wrap(cast->getSubExpr()->getSourceRange(), Nesting::Operand,
                  "(" + cast->getType().getCanonicalType().getAsString() + ")(", ")");
  // The dialect has turned a narrowing reinterpret_cast into a static_cast of an inserted cast.
  for (const auto *cast : only<CXXStaticCastExpr>(code.statements))
    if (std::optional<unsigned> keyword = editor.pieceAt(cast->getOperatorLoc());
        keyword && editor.kindOf(*keyword) == tok::kw_reinterpret_cast)
      editor.replace(*keyword, "static_cast");
}

void requireTemplateKeyword(Editor &editor, SourceLocation name) {
  std::optional<unsigned> piece = editor.pieceAt(name);
  if (piece && editor.kindOf(editor.previous(*piece)) != tok::kw_template)
    editor.wrap(name, Nesting::Storage, "template ");
}

/// Adds the `template` keywords that are missing, and the namespace of `texture` and `surface`.
void qualifyTemplateNames(Editor &editor, const UserCode &code) {
  for (const auto *member : only<CXXDependentScopeMemberExpr>(code.statements))
    if (member->hasExplicitTemplateArgs() && !member->isImplicitAccess())
      requireTemplateKeyword(editor, member->getMemberLoc());
  for (const auto *name : only<DependentScopeDeclRefExpr>(code.statements))
    if (name->hasExplicitTemplateArgs())
      requireTemplateKeyword(editor, name->getLocation());
  for (TemplateSpecializationTypeLoc type : code.templateTypes)
    if (type.getTypePtr()->getTemplateName().getAsDependentTemplateName() && type.getQualifierLoc())
      requireTemplateKeyword(editor, type.getTemplateNameLoc());
    else if (const TemplateDecl *named = type.getTypePtr()->getTemplateName().getAsTemplateDecl();
             named && !type.getQualifierLoc() &&
             named->getDeclContext()->Equals(findToolkitNamespace(editor.ast, "legacy")))
      editor.wrap(type.getTemplateNameLoc(), Nesting::Storage, "cucc::legacy::");
  for (RecordTypeLoc type : code.recordTypes)
    if (!type.getQualifierLoc() &&
        type.getDecl()->getDeclContext()->Equals(findToolkitNamespace(editor.ast, "legacy")))
      editor.wrap(type.getNameLoc(), Nesting::Storage, "cucc::legacy::");
}

/// Adds the missing return values to `function`. nvcc lets device code omit a result that the
/// caller does not use, but in C++ that is undefined behaviour.
void defineResult(Editor &editor, const FunctionDecl &function) {
  if (!function.doesThisDeclarationHaveABody() || !isDeviceOnly(function) ||
      function.isTemplateInstantiation() || !function.getReturnType()->isScalarType())
    return;
  bool returns = false;
  forEachEvaluated(function.getBody(), [&](const Stmt &statement) {
    const auto *exit = dyn_cast<ReturnStmt>(&statement);
    returns |= exit != nullptr;
    if (exit && !exit->getRetValue())
      editor.wrap(exit->getReturnLoc(), Nesting::Storage, "", " {}");
  });
  if (!returns)
    editor.wrap(function.getBody()->getEndLoc(), Nesting::Storage, "return {}; ");
}

} // namespace

void standardise(Editor &editor, const UserCode &code) {
  renameHidingVariables(editor, code);
  spellConversions(editor, code);
  qualifyTemplateNames(editor, code);
  for (const auto *function : only<FunctionDecl>(code.declarations))
    defineResult(editor, *function);
  for (const auto *address : only<UnaryOperator>(code.statements))
    if (address->getOpcode() == UO_AddrOf && isa<MaterializeTemporaryExpr>(address->getSubExpr()))
      editor.wrap(address->getSubExpr()->getSourceRange(), Nesting::Operand, "cucc::temporary(",
                  ")");
  // __noinline__ cannot be a macro, because the C++ library uses it as an attribute's name.
  for (auto [index, piece] : llvm::enumerate(editor.text.pieces))
    if (piece.kind == tok::kw___noinline__ &&
        !llvm::is_contained({tok::r_paren, tok::comma, tok::r_square},
                            editor.kindOf(editor.next(index))))
      piece.replacement = "__attribute__((noinline))";
}

} // namespace cucc::cudafe::source
