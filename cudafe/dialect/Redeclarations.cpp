// Declarations that disagree with an earlier one, or repeat it, and that nvcc accepts.
#include "cudafe/dialect/Hook.h"

#include <clang/Sema/Lookup.h>
#include <clang/Sema/ParsedTemplate.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Moves the default arguments that `later` adds to the earlier declarations of a template or of a
/// template's member. A function template that repeats one keeps the first.
void moveDefaultsToEarlier(FunctionDecl &later, FunctionDecl &earlier) {
  for (auto [index, parameter] : llvm::enumerate(later.parameters())) {
    if (index >= earlier.getNumParams() || !parameter->hasDefaultArg() ||
        parameter->hasUnparsedDefaultArg() || parameter->hasUninstantiatedDefaultArg())
      continue;
    if (!earlier.getParamDecl(index)->hasDefaultArg())
      for (FunctionDecl *declaration = &earlier; declaration;
           declaration = declaration->getPreviousDecl())
        declaration->getParamDecl(index)->setDefaultArg(parameter->getInit());
    else if (!later.getDescribedFunctionTemplate() || isa<CXXMethodDecl>(later))
      continue;
    parameter->setDefaultArg(nullptr);
  }
}

/// Has Clang `declare` something with Microsoft's extensions, if `applies` and on the device side.
template <class Declare> auto leniently(Sema &sema, bool applies, Declare declare) {
  LangOptions &language = mutableLanguage(sema.Context);
  const bool was = language.MicrosoftExt;
  language.MicrosoftExt = was || (applies && language.CUDAIsDevice);
  auto *declaration = declare();
  language.MicrosoftExt = was;
  return declaration;
}

/// In `template <class T> void f<T>(T)` the arguments after the name are ignored.
void dropTemplateArguments(Declarator &declarator) {
  UnqualifiedId &name = declarator.getName();
  if (name.getKind() == UnqualifiedIdKind::IK_TemplateId && name.TemplateId->Name &&
      declarator.getContext() == DeclaratorContext::File &&
      declarator.getCXXScopeSpec().isEmpty() &&
      declarator.getTemplateParameterLists().size() == 1 &&
      !declarator.getTemplateParameterLists()[0]->empty())
    name.setIdentifier(name.TemplateId->Name, name.TemplateId->TemplateNameLoc);
}

/// `__restrict__` on `this` is no part of a member's type, so only some declarations may have it.
void dropRestrictOfThis(Declarator &declarator) {
  DeclSpec *qualifiers = declarator.getFunctionTypeInfo().MethodQualifiers;
  if (!qualifiers || !(qualifiers->getTypeQualifiers() & DeclSpec::TQ_restrict))
    return;
  SmallVector<std::pair<DeclSpec::TQ, SourceLocation>> others;
  qualifiers->forEachQualifier([&](DeclSpec::TQ qualifier, StringRef, SourceLocation location) {
    if (qualifier != DeclSpec::TQ_restrict)
      others.emplace_back(qualifier, location);
  });
  qualifiers->ClearTypeQualifiers();
  for (auto [qualifier, location] : others)
    qualifiers->SetTypeQual(qualifier, location);
}

} // namespace

void normaliseFunctionDeclarator(Declarator &declarator) {
  if (!declarator.isFunctionDeclarator())
    return;
  dropTemplateArguments(declarator);
  dropRestrictOfThis(declarator);
}

void keepEarlierLinkage(Sema &sema, FunctionDecl &function, const LookupResult &previous) {
  if (function.getStorageClass() != SC_Static || isa<CXXMethodDecl>(function) ||
      !(function.getDescribedFunctionTemplate() || sema.getLangOpts().CUDAIsDevice))
    return;
  for (NamedDecl *candidate : previous)
    if (FunctionDecl *earlier = candidate->getAsFunction();
        earlier && !earlier->isImplicit() && !isInSystemHeader(*earlier) &&
        earlier->hasExternalFormalLinkage() &&
        !sema.IsOverload(&function, earlier, /*UseMemberUsingDeclRules=*/false))
      function.setStorageClass(SC_None);
}

CUCC_HOOK(bool, mergeCXXFunctionDecl, Sema &sema, FunctionDecl *later, FunctionDecl *earlier,
          Scope *scope) {
  if (!later->getFriendObjectKind() && !later->isLocalExternDecl() &&
      !sema.inTemplateInstantiation()) {
    if (later->isTemplated())
      moveDefaultsToEarlier(*later, *earlier);
    // `inline` after the definition has no effect.
    if (later->isInlineSpecified() && earlier->isDefined() &&
        !earlier->getMostRecentDecl()->isInlined())
      later->setInlineSpecified(false);
  }
  return original::mergeCXXFunctionDecl(sema, later, earlier, scope);
}

/// On the device side a class may repeat a typedef. This hook gets `typedef`, and the next `using`.
CUCC_HOOK(NamedDecl *, handleDeclarator, Sema &sema, Scope *scope, Declarator &declarator,
          MultiTemplateParamsArg parameters) {
  return leniently(sema, declarator.getDeclSpec().getStorageClassSpec() == DeclSpec::SCS_typedef,
                   [&] { return original::handleDeclarator(sema, scope, declarator, parameters); });
}
CUCC_HOOK(NamedDecl *, actOnTypedefNameDecl, Sema &sema, Scope *scope, DeclContext *context,
          TypedefNameDecl *alias, LookupResult &previous, bool &isRedeclaration) {
  return leniently(sema, /*applies=*/true, [&] {
    return original::actOnTypedefNameDecl(sema, scope, context, alias, previous, isRedeclaration);
  });
}

/// On the device side an anonymous union or structure may declare types.
CUCC_HOOK(Decl *, parsedFreeStandingDeclSpec, Sema &sema, Scope *scope, AccessSpecifier access,
          DeclSpec &specifiers, const ParsedAttributesView &attributes,
          MultiTemplateParamsArg parameters, bool isInstantiation, RecordDecl *&anonymous,
          SourceLocation ellipsis) {
  return leniently(sema, /*applies=*/true, [&] {
    return original::parsedFreeStandingDeclSpec(sema, scope, access, specifiers, attributes,
                                                parameters, isInstantiation, anonymous, ellipsis);
  });
}

} // namespace cucc::cudafe::dialect
