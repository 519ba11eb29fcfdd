// Accepts mistakes in templates that nvcc misses, because it checks a template only on
// instantiation.
#include "cudafe/dialect/Hook.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Lookup.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Whether the tokens after a name read `<...>(`. The parser may already hold the `<`.
bool looksLikeTemplateCall(Preprocessor &preprocessor) {
  int angles = 1, parentheses = 0;
  for (unsigned ahead = preprocessor.LookAhead(0).is(tok::less);; ++ahead) {
    Token token = preprocessor.LookAhead(ahead);
    if (token.isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::eof))
      return false;
    parentheses += token.is(tok::l_paren) - token.is(tok::r_paren);
    if (parentheses < 0 || (parentheses == 0 && token.isOneOf(tok::ampamp, tok::pipepipe)))
      return false;
    if (parentheses == 0)
      angles += token.is(tok::less) - token.is(tok::greater) - 2 * token.is(tok::greatergreater);
    if (angles <= 0)
      return angles == 0 && preprocessor.LookAhead(ahead + 1).is(tok::l_paren);
  }
}

/// Whether the tokens after a name read `<token>`. Nobody means that as a chain of comparisons.
bool hasOneTokenArgument(Preprocessor &preprocessor) {
  return preprocessor.LookAhead(preprocessor.LookAhead(0).is(tok::less) + 1).is(tok::greater);
}

/// Whether `name` is a member template of some class, and a data member of none of the user's.
/// Returns `ifUndeclared` if it is not yet declared as either.
bool namesOnlyMemberTemplates(ASTContext &context, const IdentifierInfo *name, bool ifUndeclared) {
  bool found = ifUndeclared;
  for (size_t i = 0; i < context.getTypes().size(); ++i) {
    const auto *type = dyn_cast<TagType>(context.getTypes()[i]);
    const TagDecl *record = type ? type->getDecl()->getDefinition() : nullptr;
    if (!record || record->isFromASTFile())
      continue;
    for (const NamedDecl *member : record->lookup(name)) {
      if (isa<FunctionTemplateDecl>(member))
        found = true;
      else if (!isa<FunctionDecl>(member) && !isInSystemHeader(*member))
        return false;
    }
  }
  return found;
}

/// Returns the type of the object in a member access, or null if that is not known yet.
QualType objectType(const Expr &base, tok::TokenKind access) {
  if (isa<ParenListExpr>(base))
    return {};
  return access == tok::arrow ? base.getType()->getPointeeType() : base.getType();
}

bool isIncompleteClass(Sema &sema, QualType type, SourceLocation use) {
  return !type.isNull() && type->isRecordType() && !type->isDependentType() &&
         !sema.isCompleteType(use, type);
}

/// Whether the class `object` is incomplete, or is the template being defined and lacks `name`.
bool lacksMemberSoFar(Sema &sema, QualType object, const DeclarationNameInfo &name) {
  if (!object->isDependentType())
    return isIncompleteClass(sema, object, name.getLoc());
  LookupResult found(sema, name, Sema::LookupMemberName);
  found.suppressDiagnostics();
  DeclContext *record = sema.computeDeclContext(object);
  return record && !sema.LookupQualifiedName(found, record);
}

} // namespace

/// Treats `object.member<3>(x)` on a dependent object as a call to a template, although the
/// `template` keyword is missing.
CUCC_HOOK(TemplateNameKind, isTemplateName, Sema &sema, Scope *scope, CXXScopeSpec &qualifier,
          bool hasKeyword, const UnqualifiedId &name, ParsedType object, bool enteringContext,
          Sema::TemplateTy &result, bool &isDependentMember, bool disambiguating) {
  TemplateNameKind kind =
      original::isTemplateName(sema, scope, qualifier, hasKeyword, name, object, enteringContext,
                               result, isDependentMember, disambiguating);
  if (kind != TNK_Non_template || !isDependentMember || hasKeyword ||
      name.getKind() != UnqualifiedIdKind::IK_Identifier || !isDeviceCode(sema) ||
      !looksLikeTemplateCall(sema.getPreprocessor()) ||
      !namesOnlyMemberTemplates(sema.Context, name.Identifier,
                                hasOneTokenArgument(sema.getPreprocessor())))
    return kind;
  result = Sema::TemplateTy::make(sema.Context.getDependentTemplateName(
      {qualifier.getScopeRep(), name.Identifier, /*HasTemplateKeyword=*/true}));
  isDependentMember = false;
  return TNK_Dependent_template_name;
}

/// A local name in device code may hide a template parameter.
CUCC_HOOK(void, diagnoseTemplateParameterShadow, Sema &sema, SourceLocation location,
          Decl *parameter, bool isExtension) {
  if (!isDeviceCode(sema))
    original::diagnoseTemplateParameterShadow(sema, location, parameter, isExtension);
}

/// In a template, accessing a member of an incomplete class, or a member that the class template
/// being defined lacks, is an error only when the access is instantiated.
CUCC_HOOK(ExprResult, actOnStartCXXMemberReference, Sema &sema, Scope *scope, Expr *base,
          SourceLocation location, tok::TokenKind access, ParsedType &object,
          bool &mayBePseudoDestructor) {
  if (!sema.CurContext->isDependentContext() ||
      !isIncompleteClass(sema, objectType(*base, access), location))
    return original::actOnStartCXXMemberReference(sema, scope, base, location, access, object,
                                                  mayBePseudoDestructor);
  object = ParsedType::make(sema.Context.DependentTy);
  return base;
}
CUCC_HOOK(ExprResult, actOnMemberAccessExpr, Sema &sema, Scope *scope, Expr *base,
          SourceLocation location, tok::TokenKind access, CXXScopeSpec &qualifier,
          SourceLocation keyword, UnqualifiedId &member, Decl *objectiveC) {
  if (sema.CurContext->isDependentContext() && qualifier.isEmpty() &&
      member.getKind() == UnqualifiedIdKind::IK_Identifier) {
    QualType object = objectType(*base, access);
    DeclarationNameInfo name(member.Identifier, member.StartLocation);
    if (!object.isNull() && lacksMemberSoFar(sema, object, name))
      return sema.ActOnDependentMemberExpr(base, base->getType(), access == tok::arrow, location,
                                           qualifier, keyword, nullptr, name, nullptr);
  }
  return original::actOnMemberAccessExpr(sema, scope, base, location, access, qualifier, keyword,
                                         member, objectiveC);
}

} // namespace cucc::cudafe::dialect
