// Resolves an ambiguous call as g++ and nvcc do: if each candidate is better for some argument, the
// one whose worst conversion is the least bad wins. So `half * 2` calls the class's own operator
// for a float, and not the built-in one for an int.
//
// Clang chooses among candidates within one object file, out of a hook's reach. So we hold back its
// error, collect the candidates again, and call the winner by its declaration. A call that is not
// ambiguous costs nothing, and a template that tests whether a call is valid sees no change.
#include "cudafe/dialect/Hook.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/Overload.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

unsigned worstRank(const OverloadCandidate &candidate) {
  constexpr unsigned kUserDefined = 100, kEllipsis = 101;
  unsigned worst = 0;
  for (const ImplicitConversionSequence &conversion : candidate.Conversions)
    if (!conversion.isInitialized() || conversion.isStaticObjectArgument())
      continue;
    else if (conversion.isStandard())
      worst = std::max<unsigned>(worst, conversion.Standard.getRank());
    else
      worst = std::max(worst, conversion.isEllipsis() ? kEllipsis : kUserDefined);
  return worst;
}

bool isVariadicTemplate(const FunctionDecl &function) {
  const FunctionTemplateDecl *primary = function.getPrimaryTemplate();
  return primary && primary->getTemplateParameters()->hasParameterPack();
}

/// Chooses between two functions with the same parameters. A template without a pack beats one
/// with. Declarations of one C function in two namespaces, which Clang keeps apart if they have an
/// execution space, are as good as each other.
OverloadCandidate *chooseTwin(const ASTContext &context, OverloadCandidate &a,
                              OverloadCandidate &b) {
  const auto haveSameType = [&](const ParmVarDecl *left, const ParmVarDecl *right) {
    return context.hasSameUnqualifiedType(left->getType(), right->getType());
  };
  if (!a.Function || !b.Function ||
      !llvm::equal(a.Function->parameters(), b.Function->parameters(), haveSameType))
    return nullptr;
  if (a.Function->isExternC() && b.Function->isExternC())
    return b.Function->isDefined() ? &b : &a;
  if (isVariadicTemplate(*a.Function) == isVariadicTemplate(*b.Function))
    return nullptr;
  return isVariadicTemplate(*a.Function) ? &b : &a;
}

/// Returns the winner among the candidates that Clang has found to be equally good, or null.
OverloadCandidate *breakTie(Sema &sema, OverloadCandidateSet &candidates) {
  SmallVector<OverloadCandidate *> tied;
  for (OverloadCandidate &candidate : candidates)
    if (candidate.Best)
      tied.push_back(&candidate);
  if (tied.size() < 2)
    return nullptr;
  llvm::sort(tied, [](auto *a, auto *b) { return worstRank(*a) < worstRank(*b); });
  OverloadCandidate *winner = tied[0];
  // NVRTC does not have g++'s rule.
  if (worstRank(*tied[0]) == worstRank(*tied[1]) || Session::current().job.program)
    winner = tied.size() == 2 ? chooseTwin(sema.Context, *tied[0], *tied[1]) : nullptr;
  return winner && winner->Function && !winner->Function->isDeleted() && !winner->getRewriteKind()
             ? winner
             : nullptr;
}

/// Has Clang `build` a call. If that is ambiguous, has `collect` list the candidates, and `call`
/// the winner.
ExprResult resolve(Sema &sema, SourceLocation location, OverloadCandidateSet::CandidateSetKind kind,
                   llvm::function_ref<ExprResult()> build,
                   llvm::function_ref<void(OverloadCandidateSet &)> collect,
                   llvm::function_ref<ExprResult(const OverloadCandidate &)> call) {
  Session::Ambiguity &ambiguity = Session::current().ambiguity;
  llvm::SaveAndRestore guard(ambiguity, {sema.CodeSynthesisContexts.size(), /*isFound=*/false});
  if (ExprResult result = build(); !ambiguity.isFound)
    return result;
  ambiguity = {};
  OverloadCandidateSet candidates(location, kind);
  collect(candidates);
  OverloadCandidateSet::iterator best;
  candidates.BestViableFunction(sema, location, best);
  const OverloadCandidate *winner = breakTie(sema, candidates);
  if (!winner)
    return build();
  if (sema.DiagnoseUseOfOverloadedDecl(winner->Function, location))
    return ExprError();
  return call(*winner);
}

/// Builds `first.operator@(rest)` or `operator@(first, rest)`.
ExprResult callOperator(Sema &sema, const OverloadCandidate &winner, SourceLocation location,
                        MultiExprArg operands, SourceLocation end) {
  FunctionDecl *function = winner.Function;
  if (!isa<CXXMethodDecl>(function))
    return sema.BuildCallExpr(
        nullptr, sema.BuildDeclRefExpr(function, function->getType(), VK_LValue, location),
        location, operands, end);
  sema.CheckMemberOperatorAccess(location, operands[0], operands.drop_front(), winner.FoundDecl);
  Expr *member = sema.BuildMemberExpr(operands[0], /*IsArrow=*/false, location, {}, {}, function,
                                      winner.FoundDecl, /*HadMultipleCandidates=*/true,
                                      {function->getDeclName(), location},
                                      sema.Context.BoundMemberTy, VK_PRValue, OK_Ordinary);
  return sema.BuildCallExpr(nullptr, member, location, operands.drop_front(), end);
}

SmallVector<Expr *> prepend(Expr *first, ArrayRef<Expr *> rest) {
  SmallVector<Expr *> all = {first};
  llvm::append_range(all, rest);
  return all;
}

void addMembers(Sema &sema, UnresolvedMemberExpr &member, ArrayRef<Expr *> arguments,
                OverloadCandidateSet &candidates) {
  QualType object =
      member.isArrow() ? member.getBaseType()->getPointeeType() : member.getBaseType();
  OpaqueValueExpr base(member.getMemberLoc(), object,
                       member.isArrow() ? VK_LValue : member.getBase()->getValueKind());
  UnresolvedSet<8> functions;
  functions.append(member.decls_begin(), member.decls_end());
  TemplateArgumentListInfo written;
  member.copyTemplateArgumentsInto(written);
  sema.AddFunctionCandidates(functions, prepend(&base, arguments), candidates,
                             member.hasExplicitTemplateArgs() ? &written : nullptr,
                             /*SuppressUserConversions=*/false, /*PartialOverloading=*/false,
                             /*FirstArgumentIsBase=*/true);
}

} // namespace

bool holdsBackAmbiguity(Sema &sema) {
  Session::Ambiguity &ambiguity = Session::current().ambiguity;
  // A deeper error belongs to a template that the call has instantiated.
  if (ambiguity.depth != sema.CodeSynthesisContexts.size())
    return false;
  ambiguity.isFound = true;
  return true;
}

ExprResult resolveBinaryOperator(Sema &sema, OverloadedOperatorKind kind, SourceLocation location,
                                 const UnresolvedSetImpl &functions, Expr *left, Expr *right,
                                 llvm::function_ref<ExprResult()> build) {
  Expr *operands[] = {left, right};
  const auto collect = [&](OverloadCandidateSet &candidates) {
    sema.LookupOverloadedBinOp(candidates, kind, functions, operands);
  };
  return resolve(sema, location, OverloadCandidateSet::CSK_Operator, build, collect,
                 [&](const OverloadCandidate &winner) {
                   return callOperator(sema, winner, location, operands, right->getEndLoc());
                 });
}

ExprResult resolveMemberOperator(Sema &sema, OverloadedOperatorKind kind, Expr *object,
                                 SourceRange brackets, ArrayRef<Expr *> arguments,
                                 llvm::function_ref<ExprResult()> build) {
  SmallVector<Expr *> operands = prepend(object, arguments);
  const SourceLocation open = brackets.getBegin();
  const auto collect = [&](OverloadCandidateSet &candidates) {
    sema.AddMemberOperatorCandidates(kind, open, operands, candidates);
    if (kind == OO_Subscript && arguments.size() == 1)
      sema.AddBuiltinOperatorCandidates(kind, open, operands, candidates);
  };
  return resolve(sema, open, OverloadCandidateSet::CSK_Operator, build, collect,
                 [&](const OverloadCandidate &winner) {
                   return callOperator(sema, winner, open, operands, brackets.getEnd());
                 });
}

ExprResult resolveCall(Sema &sema, Expr *callee, SourceRange parentheses,
                       ArrayRef<Expr *> arguments, llvm::function_ref<ExprResult(Expr *)> build) {
  const auto asWritten = [&] { return build(callee); };
  auto *overloads = dyn_cast<OverloadExpr>(callee->IgnoreParens());
  if (!overloads)
    return !isa<ParenListExpr>(callee) && callee->getType()->isRecordType()
               ? resolveMemberOperator(sema, OO_Call, callee, parentheses, arguments, asWritten)
               : asWritten();
  auto *member = dyn_cast<UnresolvedMemberExpr>(overloads);
  const auto collect = [&](OverloadCandidateSet &candidates) {
    if (member)
      addMembers(sema, *member, arguments, candidates);
    else
      sema.AddOverloadedCallCandidates(cast<UnresolvedLookupExpr>(overloads), arguments,
                                       candidates);
  };
  return resolve(sema, callee->getExprLoc(), OverloadCandidateSet::CSK_Normal, asWritten, collect,
                 [&](const OverloadCandidate &winner) {
                   if (member)
                     sema.CheckUnresolvedMemberAccess(member, winner.FoundDecl);
                   ExprResult chosen = sema.FixOverloadedFunctionReference(callee, winner.FoundDecl,
                                                                           winner.Function);
                   return chosen.isUsable() ? build(chosen.get()) : chosen;
                 });
}

/// Constructors are chosen from another object file, so their ties can be broken in place.
CUCC_HOOK(OverloadingResult, bestViableFunction, OverloadCandidateSet &candidates, Sema &sema,
          SourceLocation location, OverloadCandidateSet::iterator &best) {
  const OverloadingResult result = original::bestViableFunction(candidates, sema, location, best);
  if (result != OR_Ambiguous || sema.isSFINAEContext() ||
      candidates.getKind() != OverloadCandidateSet::CSK_InitByConstructor)
    return result;
  OverloadCandidate *winner = breakTie(sema, candidates);
  if (!winner)
    return result;
  best = winner;
  return OR_Success;
}

} // namespace cucc::cudafe::dialect
