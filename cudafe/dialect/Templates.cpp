// Mistakes in templates that nvcc lets pass, because it checks a template when it instantiates it.
#include "cudafe/dialect/Dialect.h"
#include "cudafe/dialect/Wrap.h"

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

/// Whether the user's classes have `name` as a member template, and never as a data member.
bool namesOnlyMemberTemplates(ASTContext &context, const IdentifierInfo *name) {
  bool found = false;
  for (size_t i = 0; i < context.getTypes().size(); ++i) {
    const auto *type = dyn_cast<TagType>(context.getTypes()[i]);
    const TagDecl *record = type ? type->getDecl()->getDefinition() : nullptr;
    if (!record || record->isFromASTFile())
      continue;
    for (const NamedDecl *member : record->lookup(name)) {
      if (isa<FunctionTemplateDecl>(member))
        found = true;
      else if (!isa<FunctionDecl>(member) &&
               !context.getSourceManager().isInSystemHeader(member->getLocation()))
        return false;
    }
  }
  return found;
}

} // namespace

/// `object.member<3>(x)` on a dependent object calls a template, without the `template` keyword.
CUCC_WRAP(TemplateNameKind, isTemplateName, Sema &sema, Scope *scope, CXXScopeSpec &qualifier,
          bool hasKeyword, const UnqualifiedId &name, ParsedType object, bool enteringContext,
          Sema::TemplateTy &result, bool &isDependentMember, bool disambiguating) {
  TemplateNameKind kind =
      original::isTemplateName(sema, scope, qualifier, hasKeyword, name, object, enteringContext,
                               result, isDependentMember, disambiguating);
  if (kind != TNK_Non_template || !isDependentMember || hasKeyword ||
      name.getKind() != UnqualifiedIdKind::IK_Identifier || !isDeviceOnly(*sema.CurContext) ||
      !looksLikeTemplateCall(sema.getPreprocessor()) ||
      !namesOnlyMemberTemplates(sema.Context, name.Identifier))
    return kind;
  result = Sema::TemplateTy::make(sema.Context.getDependentTemplateName(
      {qualifier.getScopeRep(), name.Identifier, /*HasTemplateKeyword=*/true}));
  isDependentMember = false;
  return TNK_Dependent_template_name;
}

/// A local name in device code may hide a template parameter.
CUCC_WRAP(void, diagnoseTemplateParameterShadow, Sema &sema, SourceLocation location,
          Decl *parameter, bool isExtension) {
  if (!isDeviceOnly(*sema.CurContext))
    original::diagnoseTemplateParameterShadow(sema, location, parameter, isExtension);
}

/// A member that a class template lacks is an error only where the use is instantiated.
CUCC_WRAP(ExprResult, actOnMemberAccessExpr, Sema &sema, Scope *scope, Expr *base,
          SourceLocation location, tok::TokenKind access, CXXScopeSpec &qualifier,
          SourceLocation keyword, UnqualifiedId &member, Decl *objectiveC) {
  if (base->isTypeDependent() && qualifier.isEmpty() &&
      member.getKind() == UnqualifiedIdKind::IK_Identifier) {
    QualType object = access == tok::arrow ? base->getType()->getPointeeType() : base->getType();
    DeclarationNameInfo name(member.Identifier, member.StartLocation);
    LookupResult found(sema, name, Sema::LookupMemberName);
    found.suppressDiagnostics();
    if (DeclContext *record = object.isNull() ? nullptr : sema.computeDeclContext(object);
        record && !sema.LookupQualifiedName(found, record))
      return sema.ActOnDependentMemberExpr(base, base->getType(), access == tok::arrow, location,
                                           qualifier, keyword, nullptr, name, nullptr);
  }
  return original::actOnMemberAccessExpr(sema, scope, base, location, access, qualifier, keyword,
                                         member, objectiveC);
}

} // namespace cucc::cudafe::dialect
