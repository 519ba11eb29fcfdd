// nvcc's device compiler folds an operation on constants as it reads it, so it takes more for a
// constant expression than C++ does: a signed overflow, `1.f / 0.f`, a hand-written offsetof, an
// element of a const array. Clang can fold all of those, but will not use the result where the
// language demands a constant. These hooks use it when the strict evaluation has failed.
//
// Both nvcc and g++ also find a static member through any object, as in `if constexpr
// (this->flag)`.
#include "cudafe/dialect/Hook.h"

#include <clang/Basic/DiagnosticAST.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

using Notes = SmallVectorImpl<PartialDiagnosticAt>;

/// While this exists, the evaluator skips the object through which a static member is named. That
/// is all that Microsoft's mode changes in it, assumptions aside.
class SkipUnusedObjects {
public:
  explicit SkipUnusedObjects(const ASTContext &context)
      : language(mutableLanguage(context)), was(language.MSVCCompat) {
    language.MSVCCompat = true;
  }
  ~SkipUnusedObjects() { language.MSVCCompat = was; }

private:
  LangOptions &language;
  bool was;
};

/// Whether `notes` blame integer arithmetic inside a constexpr function. nvcc rejects that too.
bool overflowsInCall(const Notes &notes) {
  const auto has = [&](std::initializer_list<unsigned> ids) {
    return llvm::any_of(notes, [&](const PartialDiagnosticAt &note) {
      return llvm::is_contained(ids, note.second.getDiagID());
    });
  };
  return has({diag::note_constexpr_call_here}) &&
         has({diag::note_constexpr_overflow, diag::note_constexpr_large_shift,
              diag::note_constexpr_lshift_of_negative, diag::note_constexpr_lshift_discards});
}

/// Whether a template may be testing if `expression` is a constant. Clang checks a call's explicit
/// template arguments in the same way, but those are the caller's.
bool isBeingTested(Sema &sema, const Expr &expression) {
  if (!sema.isSFINAEContext())
    return false;
  if (sema.CodeSynthesisContexts.empty() || expression.getExprLoc().isInvalid())
    return true;
  const Sema::CodeSynthesisContext &step = sema.CodeSynthesisContexts.back();
  return step.Kind != Sema::CodeSynthesisContext::ExplicitTemplateArgumentSubstitution ||
         sema.getSourceManager().isPointWithin(expression.getExprLoc(), step.Entity->getBeginLoc(),
                                               step.Entity->getEndLoc());
}

/// Whether nvcc would fold `expression`, whose strict evaluation has failed with `notes`. The host
/// side instantiates the classes that only device code uses, which g++ never would.
bool mayFold(const Expr &expression, const Notes &notes) {
  Sema *sema = Session::current().sema;
  return sema && (followsDeviceRules(*sema) || sema->inTemplateInstantiation() || isPermissive()) &&
         expression.isPRValue() && !isBeingTested(*sema, expression) && !overflowsInCall(notes);
}

/// Completes a strict evaluation that has returned `succeeded` and left `notes`.
bool foldIfRefused(const Expr &expression, const ASTContext &context, bool succeeded, Notes &notes,
                   APValue &value) {
  Expr::EvalResult folded;
  if ((succeeded && notes.empty()) || !mayFold(expression, notes) ||
      !expression.EvaluateAsRValue(folded, context, /*InConstantContext=*/true) ||
      folded.HasSideEffects ||
      // An object's address that was cast to an integer is known only to the linker.
      (folded.Val.isLValue() && folded.Val.getLValueBase()))
    return succeeded;
  value = std::move(folded.Val);
  notes.clear();
  return true;
}

/// The same, for an evaluation that reports in `result`. Sema asks for notes only where it demands
/// a constant.
bool foldIfRefused(const Expr &expression, const ASTContext &context, bool succeeded,
                   Expr::EvalResult &result) {
  if (!result.Diag)
    return succeeded;
  succeeded = foldIfRefused(expression, context, succeeded, *result.Diag, result.Val);
  if (succeeded && result.Diag->empty())
    result.HasUndefinedBehavior = false;
  return succeeded;
}

} // namespace

/// Sema evaluates array bounds, enumerators and the conditions of static_assert with this function.
CUCC_HOOK(bool, evaluateAsRValue, const Expr &expression, Expr::EvalResult &result,
          const ASTContext &context, bool isConstantContext) {
  if (!isConstantContext)
    return original::evaluateAsRValue(expression, result, context, false);
  SkipUnusedObjects skip(context);
  return foldIfRefused(expression, context,
                       original::evaluateAsRValue(expression, result, context, true), result);
}

/// Sema evaluates template arguments and case labels with this function.
CUCC_HOOK(bool, evaluateAsConstantExpr, const Expr &expression, Expr::EvalResult &result,
          const ASTContext &context, Expr::ConstantExprKind kind) {
  SkipUnusedObjects skip(context);
  return foldIfRefused(expression, context,
                       original::evaluateAsConstantExpr(expression, result, context, kind), result);
}

CUCC_HOOK(bool, evaluateAsInitializer, const Expr &expression, APValue &value,
          const ASTContext &context, const VarDecl *variable, Notes &notes, bool mustBeConstant) {
  SkipUnusedObjects skip(context);
  const bool succeeded =
      original::evaluateAsInitializer(expression, value, context, variable, notes, mustBeConstant);
  // Any other variable can be initialised at run time instead.
  return variable->isConstexpr() ? foldIfRefused(expression, context, succeeded, notes, value)
                                 : succeeded;
}

} // namespace cucc::cudafe::dialect
