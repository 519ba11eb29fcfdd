// Accepts a dependent type that lacks the `typename` keyword in device code. nvcc parses each
// instance of a template anew, so the keyword is needless wherever the definition also parses as an
// expression: `T::Box(3, 4)`, `(T::Box)(3)`, `f<T::Box>()` and `sizeof(T::Box)`.
//
// Clang instantiates the name before it knows what surrounds it. So the parser notes the names in a
// call that may be types. In an instance such a type becomes a stand-in expression, which the call
// then unwraps.
#include "cudafe/dialect/Hook.h"

#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/Lookup.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

MutableArrayRef<TemplateArgumentLoc> templateArgumentsOf(Expr &callee) {
  ArrayRef<TemplateArgumentLoc> arguments;
  if (const auto *overloads = dyn_cast<OverloadExpr>(&callee))
    arguments = overloads->template_arguments();
  else if (const auto *name = dyn_cast<DependentScopeDeclRefExpr>(&callee))
    arguments = name->template_arguments();
  else if (const auto *member = dyn_cast<CXXDependentScopeMemberExpr>(&callee))
    arguments = member->template_arguments();
  return {const_cast<TemplateArgumentLoc *>(arguments.data()), arguments.size()};
}

Expr *expressionOf(const TemplateArgumentLoc &argument) {
  return argument.getArgument().getKind() == TemplateArgument::Expression
             ? argument.getArgument().getAsExpr()
             : nullptr;
}

void noteIfDependentName(const Expr *expression) {
  if (const auto *name = dyn_cast_if_present<DependentScopeDeclRefExpr>(expression))
    Session::current().templates.possibleTypes.insert(name->getLocation());
}

bool mayBeType(SourceLocation name) {
  return Session::current().templates.possibleTypes.contains(name);
}

Expr *makeStandIn(ASTContext &context, TypeSourceInfo *type, SourceLocation name) {
  return new (context) CXXScalarValueInitExpr(context.IntTy, type, name);
}

TypeSourceInfo *typeOfStandIn(const Expr *expression) {
  const auto *standIn = dyn_cast_if_present<CXXScalarValueInitExpr>(expression);
  return standIn && mayBeType(standIn->getRParenLoc()) ? standIn->getTypeSourceInfo() : nullptr;
}

/// Returns the type or type template that a qualified name denotes in an instance, if it does. With
/// nvcc too, a missing `typename` makes deduction fail.
NamedDecl *findMemberType(Sema &sema, CXXScopeSpec &qualifier, const DeclarationNameInfo &name) {
  if (sema.isSFINAEContext() || qualifier.isInvalid() || qualifier.getScopeRep().isDependent())
    return nullptr;
  DeclContext *scope = sema.computeDeclContext(qualifier);
  if (!scope || !scope->isRecord() ||
      !sema.isCompleteType(name.getLoc(), QualType(qualifier.getScopeRep().getAsType(), 0)))
    return nullptr;
  LookupResult found(sema, name, Sema::LookupOrdinaryName);
  found.suppressDiagnostics();
  sema.LookupQualifiedName(found, scope);
  auto *member = found.getAsSingle<NamedDecl>();
  return isa_and_present<TypeDecl, ClassTemplateDecl, TypeAliasTemplateDecl>(member) ? member
                                                                                     : nullptr;
}

} // namespace

void notePossibleTypes(Sema &sema, Expr &callee, size_t argumentCount) {
  for (const TemplateArgumentLoc &argument : templateArgumentsOf(callee))
    noteIfDependentName(expressionOf(argument));
  noteIfDependentName(&callee);
  // A cast and a call differ in `(T::Box)(a, b)` and `(T::Box)(a)[0]`, which stay errors.
  if (const auto *parentheses = dyn_cast<ParenExpr>(&callee);
      parentheses && isa<DependentScopeDeclRefExpr>(parentheses->getSubExpr()) &&
      argumentCount == 1 &&
      !sema.getPreprocessor().LookAhead(0).isOneOf(tok::l_square, tok::l_paren, tok::period,
                                                   tok::arrow, tok::plusplus, tok::minusminus))
    noteIfDependentName(parentheses->getSubExpr());
}

TypeSourceInfo *unwrapTypes(Expr &callee) {
  for (TemplateArgumentLoc &argument : templateArgumentsOf(callee))
    if (TypeSourceInfo *type = typeOfStandIn(expressionOf(argument)))
      argument = TemplateArgumentLoc(TemplateArgument(type->getType()), type);
  return typeOfStandIn(callee.IgnoreParens());
}

/// Instantiates `T::Member`. Clang passes `operandType` for the operand of `sizeof` or `alignof`.
CUCC_HOOK(ExprResult, buildQualifiedDeclarationNameExpr, Sema &sema, CXXScopeSpec &qualifier,
          const DeclarationNameInfo &name, bool isAddressOperand, TypeSourceInfo **operandType) {
  if (!(operandType ? followsDeviceRules(sema) : mayBeType(name.getLoc())) ||
      !findMemberType(sema, qualifier, name))
    return original::buildQualifiedDeclarationNameExpr(sema, qualifier, name, isAddressOperand,
                                                       operandType);
  TypeSourceInfo *type = nullptr;
  if (sema.CheckTypenameType(ElaboratedTypeKeyword::Typename, qualifier.getBeginLoc(),
                             qualifier.getWithLocInContext(sema.Context),
                             *name.getName().getAsIdentifierInfo(), name.getLoc(), &type,
                             /*DeducedTSTContext=*/!operandType)
          .isNull())
    return ExprError();
  if (!operandType)
    return makeStandIn(sema.Context, type, name.getLoc());
  *operandType = type;
  return ExprEmpty();
}

/// Instantiates `T::template Member<3>`.
CUCC_HOOK(ExprResult, buildQualifiedTemplateIdExpr, Sema &sema, CXXScopeSpec &qualifier,
          SourceLocation keyword, const DeclarationNameInfo &name,
          const TemplateArgumentListInfo *arguments, bool isAddressOperand) {
  auto *member = arguments && mayBeType(name.getLoc())
                     ? dyn_cast_if_present<TemplateDecl>(findMemberType(sema, qualifier, name))
                     : nullptr;
  if (!member)
    return original::buildQualifiedTemplateIdExpr(sema, qualifier, keyword, name, arguments,
                                                  isAddressOperand);
  TemplateArgumentListInfo written = *arguments;
  QualType type = sema.CheckTemplateIdType(ElaboratedTypeKeyword::None, TemplateName(member),
                                           name.getLoc(), written, /*Scope=*/nullptr,
                                           /*ForNestedNameSpecifier=*/false);
  if (type.isNull())
    return ExprError();
  return makeStandIn(sema.Context, sema.Context.getTrivialTypeSourceInfo(type, name.getLoc()),
                     name.getLoc());
}

/// Instantiates `using Base<T>::Member;`, which may name a type in host code too.
CUCC_HOOK(NamedDecl *, buildUsingDeclaration, Sema &sema, Scope *scope, AccessSpecifier access,
          SourceLocation keyword, bool isType, SourceLocation typenameKeyword,
          CXXScopeSpec &qualifier, DeclarationNameInfo name, SourceLocation ellipsis,
          const ParsedAttributesView &attributes, bool isInstance, bool mayBeMissing) {
  if (isInstance && !isType && name.getName().isIdentifier())
    if (const auto *type = dyn_cast_if_present<TypeDecl>(findMemberType(sema, qualifier, name))) {
      // The name of the base class itself stands for its constructors.
      const auto *record = dyn_cast<CXXRecordDecl>(type);
      isType = !record || !record->isInjectedClassName();
    }
  return original::buildUsingDeclaration(sema, scope, access, keyword, isType, typenameKeyword,
                                         qualifier, name, ellipsis, attributes, isInstance,
                                         mayBeMissing);
}

} // namespace cucc::cudafe::dialect
