// Accepts mistakes in templates that nvcc misses, because it checks a template only on
// instantiation.
#include "cudafe/dialect/Hook.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Parse/Parser.h>
#include <clang/Sema/Lookup.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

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

bool namesTypeParameter(Sema &sema, const Token &name) {
  return name.is(tok::identifier) &&
         isa_and_present<TemplateTypeParmDecl>(sema.LookupSingleName(
             sema.getCurScope(), name.getIdentifierInfo(), {}, Sema::LookupOrdinaryName));
}

} // namespace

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

/// A constexpr template may have what no constant expression can, such as a std::vector, and is
/// then good at run time only. So may a constexpr member of a class with a virtual base, and on the
/// device side any function.
CUCC_HOOK(bool, checkConstexprFunctionDefinition, Sema &sema, const FunctionDecl *function,
          Sema::CheckConstexprKind kind) {
  const auto *member = dyn_cast<CXXMethodDecl>(function);
  const bool hasVirtualBase =
      member && !isa<CXXConstructorDecl>(member) && member->getParent()->getNumVBases() > 0;
  return (kind == Sema::CheckConstexprKind::Diagnose &&
          (function->isTemplated() || hasVirtualBase || sema.getLangOpts().CUDAIsDevice)) ||
         original::checkConstexprFunctionDefinition(sema, function, kind);
}

/// `friend class T;` and `friend class T::Type;` may name a parameter and a typedef. They are read
/// as `friend T;` and `friend typename T::Type;`. The parser has consumed `class`.
CUCC_HOOK(void, parseClassSpecifier, Parser &parser, tok::TokenKind keyword, SourceLocation start,
          DeclSpec &specifiers, void *templateInfo, AccessSpecifier access, bool enteringContext,
          int context, ParsedAttributes &attributes) {
  if (specifiers.isFriendSpecified() &&
      namesTypeParameter(parser.getActions(), parser.getCurToken())) {
    Preprocessor &preprocessor = parser.getPreprocessor();
    if (preprocessor.LookAhead(0).is(tok::semi))
      return;
    if (preprocessor.LookAhead(0).is(tok::coloncolon) && preprocessor.LookAhead(2).is(tok::semi)) {
      auto &current = const_cast<Token &>(parser.getCurToken());
      preprocessor.EnterToken(current, /*IsReinject=*/true);
      current.setKind(tok::kw_typename);
      current.setLocation(start);
      return;
    }
  }
  original::parseClassSpecifier(parser, keyword, start, specifiers, templateInfo, access,
                                enteringContext, context, attributes);
}

/// NULL may be a template's argument for a pointer, except in deduction.
CUCC_HOOK(ExprResult, buildConvertedConstantExpression, Sema &sema, Expr *argument, QualType type,
          CCEKind kind, NamedDecl *parameter) {
  if (isa<GNUNullExpr>(argument->IgnoreParens()) &&
      (type->isPointerType() || type->isMemberPointerType()) && !sema.isSFINAEContext())
    argument = sema.ActOnCXXNullPtrLiteral(argument->getBeginLoc()).get();
  return original::buildConvertedConstantExpression(sema, argument, type, kind, parameter);
}

} // namespace cucc::cudafe::dialect
