// Accepts a dependent member template that lacks the `template` keyword, and the keyword before a
// function that is no template.
//
// After `typename`, after `operator` and as the argument of a template template parameter, the name
// can only be a template's. In device code nvcc also accepts `object.member<3>(x)`: it reads that
// as two comparisons in the definition, and parses the tokens again in each instance. Clang parses
// them once, so we choose one reading. If it is the wrong one, instantiation fails with an error.
#include "cudafe/dialect/Hook.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/ParsedTemplate.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// How the tokens after a name can be read.
enum class Angles : uint8_t {
  Comparison, ///< They are not `<...>(`.
  Either,     ///< `<a, b>(c)` may be two arguments, as in `f(object.member < a, b > (c))`.
  Template,   ///< Nobody means `<a>(b)` or `<a, 2>(b)` as comparisons.
};

/// Classifies the tokens after `name`. The parser is either at the name or just past it.
Angles classifyAngles(const Parser &parser, SourceLocation name) {
  Preprocessor &preprocessor = parser.getPreprocessor();
  const bool isAtName = parser.getCurToken().getLocation() == name;
  if ((isAtName ? preprocessor.LookAhead(0) : parser.getCurToken()).isNot(tok::less))
    return Angles::Comparison;
  int angles = 1, brackets = 0;
  Angles ifCalled = Angles::Template;
  bool endsInLiteral = false;
  for (unsigned ahead = isAtName;; ++ahead) {
    Token token = preprocessor.LookAhead(ahead);
    brackets +=
        token.isOneOf(tok::l_paren, tok::l_square) - token.isOneOf(tok::r_paren, tok::r_square);
    if (brackets < 0 || token.isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::eof))
      return Angles::Comparison;
    if (brackets > 0)
      continue;
    if (token.isOneOf(tok::ampamp, tok::pipepipe))
      return Angles::Comparison;
    if (getBinOpPrecedence(token.getKind(), true, true) > prec::Unknown &&
        getBinOpPrecedence(token.getKind(), true, true) < prec::Relational)
      ifCalled = Angles::Either;
    angles += token.is(tok::less) - token.is(tok::greater) - 2 * token.is(tok::greatergreater);
    if (angles < 0 || (angles == 0 && preprocessor.LookAhead(ahead + 1).isNot(tok::l_paren)))
      return Angles::Comparison;
    if (angles == 0)
      return endsInLiteral ? Angles::Template : ifCalled;
    endsInLiteral = token.isOneOf(tok::numeric_constant, tok::kw_true, tok::kw_false) &&
                    ahead > 0 && preprocessor.LookAhead(ahead - 1).is(tok::comma);
  }
}

/// What the classes defined so far use a name for.
struct MemberUses {
  bool isTemplate = false;
  bool isUsersValue = false;
};

MemberUses findMemberUses(ASTContext &context, const IdentifierInfo *name) {
  MemberUses uses;
  for (size_t i = 0; i < context.getTypes().size(); ++i) {
    const auto *type = dyn_cast<TagType>(context.getTypes()[i]);
    const TagDecl *record = type ? type->getDecl()->getDefinition() : nullptr;
    if (!record || record->isFromASTFile())
      continue;
    for (const NamedDecl *member : record->lookup(name)) {
      uses.isTemplate |= isa<FunctionTemplateDecl, ClassTemplateDecl>(member);
      uses.isUsersValue |=
          isa<ValueDecl>(member) && !isa<FunctionDecl>(member) && !isInSystemHeader(*member);
    }
  }
  return uses;
}

/// Whether the dependent member `name` is more likely a template than a value.
bool isLikelyTemplate(Sema &sema, const UnqualifiedId &name) {
  Angles angles = classifyAngles(*Session::current().templates.parser, name.StartLocation);
  if (angles == Angles::Comparison)
    return false;
  MemberUses uses = findMemberUses(sema.Context, name.Identifier);
  return angles == Angles::Template ? uses.isTemplate || !uses.isUsersValue
                                    : uses.isTemplate && !uses.isUsersValue;
}

/// Whether a class around the current code has a member template called `name`. g++ knows when a
/// call gives an object of that class, as in `instance().get<1>()`, and Clang does not.
bool isOwnMemberTemplate(Sema &sema, const IdentifierInfo *name) {
  for (const DeclContext *scope = sema.CurContext; scope; scope = scope->getParent())
    if (scope->isRecord() && scope->lookup(name).find_first<FunctionTemplateDecl>())
      return true;
  return false;
}

/// Whether the parser is at a `template` keyword that no template's arguments follow, as in
/// `object.template size()`.
bool isAtNeedlessKeyword(Parser &parser) {
  Preprocessor &preprocessor = parser.getPreprocessor();
  return parser.getCurToken().is(tok::kw_template) &&
         (preprocessor.LookAhead(0).is(tok::tilde) ||
          (preprocessor.LookAhead(0).is(tok::identifier) &&
           preprocessor.LookAhead(1).isOneOf(tok::l_paren, tok::semi)));
}

/// Whether the parser is at the keyword of `object.template operator int()`.
bool isAtKeywordOfConversion(Parser &parser) {
  Preprocessor &preprocessor = parser.getPreprocessor();
  if (parser.getCurToken().isNot(tok::kw_template) ||
      preprocessor.LookAhead(0).isNot(tok::kw_operator))
    return false;
  const Token type = preprocessor.LookAhead(1);
  return type.isOneOf(tok::identifier, tok::kw_const, tok::kw_typename) ||
         type.isSimpleTypeSpecifier(preprocessor.getLangOpts());
}

Sema::TemplateTy dependentTemplate(ASTContext &context, NestedNameSpecifier qualifier,
                                   IdentifierOrOverloadedOperator name) {
  return Sema::TemplateTy::make(
      context.getDependentTemplateName({qualifier, name, /*HasTemplateKeyword=*/true}));
}

/// Turns `argument`, which must be a template, into one if it is an expression such as `T::Member`.
void readAsTemplate(ASTContext &context, ParsedTemplateArgument &argument) {
  const auto *name = argument.getKind() == ParsedTemplateArgument::NonType
                         ? dyn_cast_if_present<DependentScopeDeclRefExpr>(argument.getAsExpr())
                         : nullptr;
  if (!name || name->hasExplicitTemplateArgs() || !name->getDeclName().isIdentifier())
    return;
  CXXScopeSpec qualifier;
  qualifier.Adopt(name->getQualifierLoc());
  argument = ParsedTemplateArgument(
      SourceLocation(), qualifier,
      dependentTemplate(context, name->getQualifier(), name->getDeclName().getAsIdentifierInfo()),
      name->getLocation());
}

} // namespace

/// Notes which qualifier follows `typename`. The qualifiers within its template arguments do not.
/// Also skips a needless keyword.
CUCC_HOOK(bool, parseOptionalCXXScopeSpecifier, Parser &parser, CXXScopeSpec &qualifier,
          ParsedType object, bool objectHasErrors, bool enteringContext,
          bool *mayBePseudoDestructor, bool isTypename, const IdentifierInfo **lastName,
          bool onlyNamespace, bool inUsingDeclaration, bool disambiguating) {
  Session::current().templates.parser = &parser;
  llvm::SaveAndRestore guard(Session::current().templates.typenameQualifier,
                             isTypename ? &std::as_const(qualifier) : nullptr);
  if (object && isAtKeywordOfConversion(parser))
    parser.ConsumeToken();
  const bool hasFailed = original::parseOptionalCXXScopeSpecifier(
      parser, qualifier, object, objectHasErrors, enteringContext, mayBePseudoDestructor,
      isTypename, lastName, onlyNamespace, inUsingDeclaration, disambiguating);
  if (!hasFailed && !isTypename && (object || qualifier.isSet()) && isAtNeedlessKeyword(parser))
    parser.ConsumeToken();
  return hasFailed;
}

/// The parser asks this about a name that `<` follows, and about a template argument.
CUCC_HOOK(TemplateNameKind, isTemplateName, Sema &sema, Scope *scope, CXXScopeSpec &qualifier,
          bool hasKeyword, const UnqualifiedId &name, ParsedType object, bool enteringContext,
          Sema::TemplateTy &result, bool &isDependentMember, bool disambiguating) {
  TemplateNameKind kind =
      original::isTemplateName(sema, scope, qualifier, hasKeyword, name, object, enteringContext,
                               result, isDependentMember, disambiguating);
  if (kind != TNK_Non_template || !isDependentMember || hasKeyword)
    return kind;
  if (name.getKind() == UnqualifiedIdKind::IK_OperatorFunctionId && followsDeviceRules(sema))
    result =
        dependentTemplate(sema.Context, qualifier.getScopeRep(), name.OperatorFunctionId.Operator);
  else if (name.getKind() == UnqualifiedIdKind::IK_Identifier &&
           (&qualifier == Session::current().templates.typenameQualifier ||
            ((followsDeviceRules(sema) || isOwnMemberTemplate(sema, name.Identifier)) &&
             isLikelyTemplate(sema, name))))
    result = dependentTemplate(sema.Context, qualifier.getScopeRep(), name.Identifier);
  else
    return kind;
  isDependentMember = false;
  return TNK_Dependent_template_name;
}

/// Accepts `Holder<T::Member>` where Holder's parameter is a template.
CUCC_HOOK(bool, annotateTemplateIdToken, Parser &parser, Sema::TemplateTy name,
          TemplateNameKind kind, CXXScopeSpec &qualifier, SourceLocation keyword,
          UnqualifiedId &written, bool allowTypeAnnotation, bool isTypeConstraint) {
  if (original::annotateTemplateIdToken(parser, name, kind, qualifier, keyword, written,
                                        allowTypeAnnotation, isTypeConstraint))
    return true;
  const TemplateDecl *named = name ? name.get().getAsTemplateDecl() : nullptr;
  if (!named || kind == TNK_Concept_template || parser.getCurToken().isNot(tok::annot_template_id))
    return false;
  auto *id = static_cast<TemplateIdAnnotation *>(parser.getCurToken().getAnnotationValue());
  for (auto [parameter, argument] : llvm::zip(*named->getTemplateParameters(),
                                              MutableArrayRef(id->getTemplateArgs(), id->NumArgs)))
    if (isa<TemplateTemplateParmDecl>(parameter))
      readAsTemplate(named->getASTContext(), argument);
  return false;
}

} // namespace cucc::cudafe::dialect
