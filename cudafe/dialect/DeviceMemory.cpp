// Uses of memory that nvcc rejects. Clang allows them, and on a CPU they would even work.
#include "cudafe/dialect/Hook.h"

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Returns the variable that contains `object` as a whole, an element or a member, or else null.
const VarDecl *enclosingVariable(const Expr *object) {
  object = object->IgnoreParenImpCasts();
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(object))
    return element->getBase()->IgnoreParenImpCasts()->getType()->isArrayType()
               ? enclosingVariable(element->getBase())
               : nullptr;
  if (const auto *member = dyn_cast<MemberExpr>(object))
    return member->isArrow() || member->getMemberDecl()->getType()->isReferenceType()
               ? nullptr
               : enclosingVariable(member->getBase());
  return namedVariable(*object);
}

/// Whether the code being read is the user's, and certain to be compiled for the device.
bool isCompiledForDevice(Sema &sema, SourceLocation location) {
  const FunctionDecl *function = evaluatingFunction(sema);
  return sema.getLangOpts().CUDAIsDevice && function && isDeviceOnly(*function) &&
         !sema.getSourceManager().isInSystemHeader(location) &&
         sema.getEmissionStatus(function) == Sema::FunctionEmissionStatus::Emitted;
}

} // namespace

void checkAssignment(Sema &sema, const Expr &target, SourceLocation location) {
  const VarDecl *variable = sema.getLangOpts().CUDAIsDevice ? enclosingVariable(&target) : nullptr;
  if (variable && hasWritten<CUDAConstantAttr>(*variable) && isCompiledForDevice(sema, location))
    report(sema.getDiagnostics(), location,
           "device code cannot assign to the __constant__ variable %0")
        << variable;
}

/// Rejects device code that indexes a constant host array with a run-time value. nvcc lets device
/// code use the array's values, but does not put the array in device memory. Clang instead makes it
/// implicitly __constant__, as NVRTC does.
CUCC_HOOK(ExprResult, actOnArraySubscriptExpr, Sema &sema, Scope *scope, Expr *base,
          SourceLocation open, MultiExprArg indices, SourceLocation close) {
  // After a cast, as in `(int)(cells)[i]`, the parentheses have no type yet.
  const VarDecl *array = base && !isa<ParenListExpr>(base) && base->getType()->isArrayType()
                             ? enclosingVariable(base)
                             : nullptr;
  if (array && !Session::current().job.program && array->isFileVarDecl() &&
      array->hasAttr<CUDAConstantAttr>() && !isDeviceVariable(*array) && indices.size() == 1 &&
      isCompiledForDevice(sema, open) && !indices[0]->isValueDependent() &&
      !indices[0]->isEvaluatable(sema.Context))
    report(sema.getDiagnostics(), open,
           "device code can index the host array %0 only with a constant; declare the array "
           "__device__ or __constant__")
        << array;
  base = viewVectorAsArray(sema, base);
  return resolveMemberOperator(sema, OO_Subscript, base, {open, close}, indices, [&] {
    return original::actOnArraySubscriptExpr(sema, scope, base, open, indices, close);
  });
}

} // namespace cucc::cudafe::dialect
