// nvcc's rules for using a function of the other side:
//
//   caller                    callee          outcome
//   device                    host            an error, if the caller is compiled
//   device                    constexpr host  an error without --expt-relaxed-constexpr
//   host or both              device          an error, if it is a call and not in a template
//   both                      host            a warning
//
// What compiles then fails if it is executed: see defineWrongSideCallees.
#include "cudafe/dialect/Dialect.h"
#include "cudafe/dialect/Wrap.h"

#include <clang/Basic/Builtins.h>
#include <clang/Sema/SemaCUDA.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Whether the user wrote both `function` and the choice of what it calls.
bool isPlainUserCode(Sema &sema, const FunctionDecl &function) {
  return !sema.inTemplateInstantiation() && function.isUserProvided() && !function.isImplicit() &&
         !sema.getSourceManager().isInSystemHeader(function.getLocation());
}

bool isFirstReport(SourceLocation call) {
  return Session::current().reportedCalls.insert(call).second;
}

bool isHostConstexpr(const FunctionDecl &function) {
  const auto *record = dyn_cast<CXXRecordDecl>(function.getDeclContext());
  return function.isConstexprSpecified() && function.isUserProvided() &&
         !(record && record->isLambda()) && SemaCUDA::isImplicitHostDeviceFunction(&function);
}

/// nvcc lets device code call the parts of the C++ library that belong to the language, and math.
bool isDeviceCallableLibraryFunction(const SourceManager &sources, const FunctionDecl &function) {
  SourceLocation location = sources.getExpansionLoc(function.getLocation());
  return isInToolkitHeader(sources, location) ||
         (sources.isInSystemHeader(location) &&
          llvm::is_contained({"cmath", "math.h", "std_abs.h", "move.h", "initializer_list", "new",
                              "compare", "c++config.h", "type_traits"},
                             llvm::sys::path::filename(sources.getFilename(location))));
}

void checkCallFromDevice(Sema &sema, const FunctionDecl &caller, const FunctionDecl &callee,
                         SourceLocation call) {
  const SourceManager &sources = sema.getSourceManager();
  if (Session::current().job.relaxedConstexpr || !isDeviceOnly(caller) ||
      !isHostConstexpr(callee) || !caller.isUserProvided() || sources.isInSystemHeader(call) ||
      isDeviceCallableLibraryFunction(sources, callee) || !isFirstReport(call))
    return;
  reportError(sema.getDiagnostics(), call,
              "calling the constexpr __host__ function %q0 from device code needs "
              "--expt-relaxed-constexpr")
      << &callee;
}

void checkCallFromHost(Sema &sema, const FunctionDecl &caller, const FunctionDecl &callee,
                       SourceLocation call) {
  if (executionSpace(callee) != CUDAFunctionTarget::Device || isDeviceOnly(caller) ||
      isHostConstexpr(caller) || !isPlainUserCode(sema, caller) || !isFirstReport(call))
    return;
  reportError(sema.getDiagnostics(), call,
              "calling the __device__ function %q0 from the __host__%select{| __device__}1 "
              "function %q2 is not allowed")
      << &callee << (executionSpace(caller) == CUDAFunctionTarget::HostDevice) << &caller;
}

void checkEvaluatedCall(Sema &sema, const FunctionDecl &callee, SourceLocation call) {
  if (const FunctionDecl *caller = evaluatingFunction(sema))
    (sema.getLangOpts().CUDAIsDevice ? checkCallFromDevice : checkCallFromHost)(sema, *caller,
                                                                                callee, call);
}

void warnOfHostCall(Sema &sema, const FunctionDecl &caller, const FunctionDecl &callee,
                    SourceLocation call) {
  if (SemaCUDA::isImplicitHostDeviceFunction(&caller) || !isPlainUserCode(sema, caller) ||
      !isFirstReport(call))
    return;
  DiagnosticsEngine &diagnostics = sema.getDiagnostics();
  bool isError = Session::current().job.cudaErrors.contains("cross-execution-space-call");
  diagnostics.Report(call, diagnostics.getCustomDiagID(
                               isError ? DiagnosticsEngine::Error : DiagnosticsEngine::Warning,
                               "the __host__ __device__ function %q0 uses the __host__ function "
                               "%q1, which fails if the device executes it"))
      << &caller << &callee;
}

} // namespace

const FunctionDecl *evaluatingFunction(Sema &sema) {
  const auto &context = sema.currentEvaluationContext();
  if (context.isUnevaluated() || context.isConstantEvaluated() ||
      context.isDiscardedStatementContext())
    return nullptr;
  const FunctionDecl *function = sema.getCurFunctionDecl(/*AllowLambda=*/true);
  return function && !function->isDependentContext() ? function : nullptr;
}

/// Clang comes here for every mention of a function, be it a call or not.
CUCC_WRAP(bool, checkCall, SemaCUDA &cuda, SourceLocation location, FunctionDecl *callee) {
  Sema &sema = cuda.SemaRef;
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(callee)) {
    if (Session::current().initialisesShared)
      return true;
    checkEvaluatedCall(sema, *callee, location);
  }

  // A defaulted comparison runs wherever it is used.
  if (callee->getFirstDecl()->isDefaulted() &&
      sema.getDefaultedComparisonKind(callee) != Sema::DefaultedComparisonKind::None) {
    callee->dropAttrs<CUDAHostAttr, CUDADeviceAttr>();
    callee->addAttr(CUDAHostAttr::CreateImplicit(sema.Context));
    callee->addAttr(CUDADeviceAttr::CreateImplicit(sema.Context));
  }

  bool onDevice = sema.getLangOpts().CUDAIsDevice;
  CUDAFunctionTarget space = cuda.IdentifyTarget(callee);
  if (space != (onDevice ? CUDAFunctionTarget::Host : CUDAFunctionTarget::Device))
    return space != CUDAFunctionTarget::Global || original::checkCall(cuda, location, callee);

  const FunctionDecl *caller = evaluatingFunction(sema);
  if (onDevice && caller && isDeviceOnly(*caller))
    return original::checkCall(cuda, location, callee);
  if (onDevice && caller && executionSpace(*caller) == CUDAFunctionTarget::HostDevice)
    warnOfHostCall(sema, *caller, *callee, location);
  return true;
}

CUCC_WRAP(bool, checkFunctionCall, Sema &sema, FunctionDecl *callee, CallExpr *call,
          const FunctionProtoType *prototype) {
  checkEvaluatedCall(sema, *callee, call->getExprLoc());
  if (callee->hasAttr<CUDAGlobalAttr>())
    checkKernelClosures(sema, *callee, call->getBeginLoc());
  if (sema.getLangOpts().CUDAIsDevice && callee->getBuiltinID() == Builtin::BIprintf &&
      callee->hasAttr<CUDADeviceAttr>())
    passObjectsAsIntegers(sema, *call);
  return original::checkFunctionCall(sema, callee, call, prototype);
}

} // namespace cucc::cudafe::dialect
