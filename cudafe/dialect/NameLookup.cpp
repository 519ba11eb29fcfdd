// The places where nvcc finds a name that ISO C++'s lookup does not, or that Clang's does not:
//
//   - An operator in a device template is looked up again in each instance, so it may be declared
//     after the template, in any enclosing namespace.
//   - If the name in a dependent call is undeclared where a device template is defined, a member of
//     a dependent base class comes before the functions of the arguments' namespaces.
//   - A launch has argument-dependent lookup, like any call.
//   - A default argument does not see the parameters.
//
// Every other name is bound where ISO C++ says. That is why Clang's delayed template parsing, which
// sees all later declarations, does not serve.
#include "cudafe/dialect/Hook.h"

#include <clang/Sema/Lookup.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// The source output leaves lookup to a C++ compiler, which might silently call another function.
void refuseInSource(Sema &sema, SourceLocation use, const NamedDecl &found) {
  if (Session::current().job.product == Product::Source)
    report(sema.getDiagnostics(), use,
           "a use of %q0 that only nvcc's name lookup finds cannot be translated to C++")
        << &found;
}

/// Adds the operators called `name` that `scope` has by now, or that it took by a using-directive
/// before `use`. Returns whether there are any.
bool addOperators(const DeclContext &scope, DeclarationName name, SourceLocation use,
                  llvm::SmallPtrSetImpl<const DeclContext *> &visited, UnresolvedSetImpl &found) {
  if (!visited.insert(scope.getPrimaryContext()).second)
    return false;
  bool hasAny = false;
  // A hidden friend is in its namespace's table, but has no ordinary name.
  for (NamedDecl *candidate : scope.lookup(name))
    if (candidate->isInIdentifierNamespace(Decl::IDNS_Ordinary)) {
      found.addDecl(candidate);
      hasAny = true;
    }
  const SourceManager &sources = scope.getParentASTContext().getSourceManager();
  for (const UsingDirectiveDecl *directive : scope.using_directives()) {
    const NamespaceDecl *nominated = directive->getNominatedNamespace();
    // The directive of an unnamed namespace has no location.
    SourceLocation written = directive->isImplicit() ? nominated->getFirstDecl()->getBeginLoc()
                                                     : directive->getLocation();
    // Only the names of a nested namespace count as declared in `scope`.
    if (scope.Encloses(nominated) && sources.isBeforeInTranslationUnit(written, use))
      hasAny |= addOperators(*nominated, name, use, visited, found);
  }
  return hasAny;
}

/// Adds to `found` what unqualified lookup of `name` from `scope` finds now. `earlier` is what it
/// found in the template's definition.
void repeatLookup(const DeclContext *scope, DeclarationName name, SourceLocation use,
                  const UnresolvedSetImpl &earlier, UnresolvedSetImpl &found) {
  llvm::SmallPtrSet<const DeclContext *, 8> visited;
  const bool stopsInBlock = llvm::any_of(earlier, [&](const NamedDecl *candidate) {
    return candidate->getDeclName() == name &&
           candidate->getLexicalDeclContext()->isFunctionOrMethod();
  });
  if (!stopsInBlock)
    while (!addOperators(*scope, name, use, visited, found) && scope->getParent())
      scope = scope->getParent()->getEnclosingNamespaceContext();
  for (NamedDecl *candidate : earlier) {
    if (candidate->getDeclName() != name)
      continue;
    const DeclContext *home = candidate->getDeclContext()->getRedeclContext();
    // An operator of a namespace that does not enclose the scope came by a using-directive.
    const bool isNominated = home->isFileContext() && !home->Encloses(scope);
    if (stopsInBlock || !home->isFileContext() || isNominated)
      found.addDecl(candidate);
    if (isNominated && !stopsInBlock)
      addOperators(*home, name, use, visited, found);
  }
}

bool isInStandardLibrary(const DeclContext &scope) {
  const auto *space = dyn_cast<NamespaceDecl>(&scope);
  return space &&
         (isNamed(*space, {"std", "__gnu_cxx"}) || isInStandardLibrary(*space->getParent()));
}

/// Returns the namespace from which to repeat the lookup of the operator at `use`, or null if it is
/// not to be repeated.
const DeclContext *scopeOfOperator(Sema &sema, SourceLocation use, bool hasDependentOperand) {
  Session &session = Session::current();
  auto &scopes = session.templates.operatorScopes;
  const DeclContext *current = sema.CurContext->getEnclosingNamespaceContext();
  if (!sema.inTemplateInstantiation()) {
    // Sema substitutes into an alias or a concept in its user's context, so the operator's own has
    // to be noted. The prelude's are not, since it may be precompiled.
    if (hasDependentOperand && !isInStandardLibrary(*current) &&
        !isInToolkitHeader(sema.getSourceManager(), use, session.job))
      scopes[use] = current;
    return nullptr;
  }
  if (hasDependentOperand || use.isInvalid() || !followsDeviceRules(sema))
    return nullptr;
  const FunctionDecl *function = evaluatingFunction(sema);
  return scopes.lookup_or(use, function && function->isTemplateInstantiation() ? current : nullptr);
}

/// Whether ISO C++'s lookup finds `chosen` too.
bool isFoundByStandardLookup(Sema &sema, const FunctionDecl &chosen, SourceLocation use,
                             const UnresolvedSetImpl &earlier, ArrayRef<Expr *> operands) {
  const FunctionTemplateDecl *primary = chosen.getPrimaryTemplate();
  const auto isChosen = [&](const NamedDecl *candidate) {
    return declaresSameEntity(candidate->getUnderlyingDecl(),
                              primary ? cast<Decl>(primary) : &chosen);
  };
  ADLResult associated;
  sema.ArgumentDependentLookup(chosen.getDeclName(), use, operands, associated);
  return isa<CXXMethodDecl>(chosen) || llvm::any_of(earlier, isChosen) ||
         llvm::any_of(associated, isChosen);
}

/// Has Clang `resolve` an operator among the functions that nvcc considers.
ExprResult
resolveOperator(Sema &sema, OverloadedOperatorKind kind, SourceLocation use,
                const UnresolvedSetImpl &earlier, bool searchesArguments, ArrayRef<Expr *> operands,
                llvm::function_ref<ExprResult(const UnresolvedSetImpl &, bool)> resolve) {
  const DeclContext *scope =
      scopeOfOperator(sema, use, Expr::hasAnyTypeDependentArguments(operands));
  if (!scope || kind == OO_None || kind == OO_Equal)
    return resolve(earlier, searchesArguments);
  UnresolvedSet<16> found;
  for (OverloadedOperatorKind spelling : {kind, getRewrittenOverloadedOperator(kind)})
    if (spelling == kind || (spelling != OO_None && sema.getLangOpts().CPlusPlus20))
      repeatLookup(scope, sema.Context.DeclarationNames.getCXXOperatorName(spelling), use, earlier,
                   found);
  ExprResult result = resolve(found, /*searchesArguments=*/true);
  if (Session::current().job.product == Product::Source && result.isUsable())
    if (const auto *call = dyn_cast<CXXOperatorCallExpr>(result.get()->IgnoreImplicit());
        call && call->getOperatorLoc() == use && call->getDirectCallee() &&
        !isFoundByStandardLookup(sema, *call->getDirectCallee(), use, earlier, operands))
      refuseInSource(sema, use, *call->getDirectCallee());
  return result;
}

bool isUnfinishedTemplate(const DeclContext *scope) {
  const auto *record = dyn_cast_if_present<CXXRecordDecl>(scope);
  return record && record->isDependentContext() && record->isBeingDefined();
}

/// Returns `callee` if it is an unqualified name for which the definition found no declaration.
UnresolvedLookupExpr *asUndeclaredName(Expr &callee) {
  auto *name = dyn_cast<UnresolvedLookupExpr>(&callee);
  return name && name->requiresADL() && name->getNumDecls() == 0 ? name : nullptr;
}

} // namespace

bool mayCallBaseMember(Sema &sema, Expr &callee, ArrayRef<Expr *> arguments) {
  if (!asUndeclaredName(callee) || Expr::hasAnyTypeDependentArguments(arguments) ||
      llvm::none_of(arguments, std::mem_fn(&Expr::isValueDependent)))
    return false;
  for (const DeclContext *scope = sema.CurContext; scope; scope = scope->getLookupParent())
    if (const auto *record = dyn_cast<CXXRecordDecl>(scope);
        record && record->hasDefinition() && record->hasAnyDependentBases())
      return true;
  return false;
}

ExprResult findInBaseClasses(Sema &sema, Expr &callee) {
  const UnresolvedLookupExpr *name = asUndeclaredName(callee);
  for (DeclContext *scope = sema.CurContext; name && scope; scope = scope->getLookupParent()) {
    auto *record = dyn_cast<CXXRecordDecl>(scope);
    if (!record || !record->hasDefinition() || record->getNumBases() == 0 ||
        !record->lookup(name->getName()).empty())
      continue;
    LookupResult found(sema, name->getNameInfo(), Sema::LookupOrdinaryName);
    if (!sema.LookupQualifiedName(found, record))
      continue;
    if (found.isAmbiguous())
      return ExprError();
    if (isa<TypeDecl>(found.getRepresentativeDecl()->getUnderlyingDecl())) {
      found.suppressDiagnostics();
      break;
    }
    refuseInSource(sema, name->getNameLoc(), *found.getRepresentativeDecl());
    TemplateArgumentListInfo arguments;
    name->copyTemplateArgumentsInto(arguments);
    return sema.BuildPossibleImplicitMemberExpr(
        {}, {}, found, name->hasExplicitTemplateArgs() ? &arguments : nullptr, /*S=*/nullptr);
  }
  return &callee;
}

CUCC_HOOK(ExprResult, createOverloadedBinOp, Sema &sema, SourceLocation use,
          BinaryOperatorKind kind, const UnresolvedSetImpl &earlier, Expr *left, Expr *right,
          bool searchesArguments, bool allowsRewriting, FunctionDecl *defaulted) {
  const OverloadedOperatorKind symbol = BinaryOperator::getOverloadedOperator(kind);
  const auto resolve = [&](const UnresolvedSetImpl &functions, bool searches) {
    return resolveBinaryOperator(sema, symbol, use, functions, left, right, [&] {
      return original::createOverloadedBinOp(sema, use, kind, functions, left, right, searches,
                                             allowsRewriting, defaulted);
    });
  };
  if (defaulted)
    return resolve(earlier, searchesArguments);
  return resolveOperator(sema, symbol, use, earlier, searchesArguments, {left, right},
                         [&](const UnresolvedSetImpl &functions, bool searches) {
                           return skipNeedlessConversions(
                               sema, symbol, functions, searches, left, right,
                               [&] { return resolve(functions, searches); });
                         });
}

CUCC_HOOK(ExprResult, createOverloadedUnaryOp, Sema &sema, SourceLocation use,
          UnaryOperatorKind kind, const UnresolvedSetImpl &earlier, Expr *operand,
          bool searchesArguments) {
  return resolveOperator(
      sema, UnaryOperator::getOverloadedOperator(kind), use, earlier, searchesArguments, operand,
      [&](const UnresolvedSetImpl &functions, bool searches) {
        return original::createOverloadedUnaryOp(sema, use, kind, functions, operand, searches);
      });
}

/// Clang searches the arguments' namespaces only for a name that `(` follows, so `<<<` is passed
/// off as that. This hook gets an identifier that begins a statement, and the next one other names.
CUCC_HOOK(Sema::NameClassification, classifyName, Sema &sema, Scope *scope, CXXScopeSpec &qualifier,
          IdentifierInfo *&name, SourceLocation location, const Token &next,
          CorrectionCandidateCallback *corrections) {
  Token following = next;
  if (following.is(tok::lesslessless))
    following.setKind(tok::l_paren);
  return original::classifyName(sema, scope, qualifier, name, location, following, corrections);
}
CUCC_HOOK(ExprResult, actOnIdExpression, Sema &sema, Scope *scope, CXXScopeSpec &qualifier,
          SourceLocation keyword, UnqualifiedId &name, bool isCalled, bool isAddressOperand,
          CorrectionCandidateCallback *corrections, bool isInAsm, Token *replacement) {
  isCalled |= Session::current().lexing.lastToken == tok::lesslessless;
  return original::actOnIdExpression(sema, scope, qualifier, keyword, name, isCalled,
                                     isAddressOperand, corrections, isInAsm, replacement);
}

/// A parameter hides nothing from a default argument, so `int count = count` names the `count`
/// outside the function. Within a class template S, `S::member` may name a later member.
CUCC_HOOK(bool, lookupParsedName, Sema &sema, LookupResult &result, Scope *scope,
          CXXScopeSpec *qualifier, QualType object, bool createsBuiltins, bool enteringContext) {
  const auto lookUp = [&] {
    return original::lookupParsedName(sema, result, scope, qualifier, object, createsBuiltins,
                                      enteringContext);
  };
  const bool isFound = lookUp();
  if (!isFound && qualifier && qualifier->isSet() && !enteringContext &&
      isUnfinishedTemplate(sema.computeDeclContext(*qualifier)) && result.empty())
    result.setNotFoundInCurrentInstantiation();
  auto *parameter = result.getAsSingle<ParmVarDecl>();
  if (!parameter || !scope ||
      sema.currentEvaluationContext().Context !=
          Sema::ExpressionEvaluationContext::PotentiallyEvaluatedIfUsed ||
      !scope->isDeclScope(parameter))
    return isFound;
  sema.IdResolver.RemoveDecl(parameter);
  result.clear();
  if (!lookUp()) {
    result.addDecl(parameter);
    result.resolveKind();
  }
  sema.IdResolver.AddDecl(parameter);
  return true;
}

} // namespace cucc::cudafe::dialect
