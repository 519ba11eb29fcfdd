// nvcc's rules for using a function of the other side:
//
//   caller                    callee          outcome
//   device                    host            an error, if the caller is compiled
//   device                    constexpr host  an error without --expt-relaxed-constexpr
//   host or both              device          an error, if it is a call and not in a template
//   both                      host            a warning
//
// A wrong-side call that compiles fails if it is executed: see ir/GenerateIr.cpp.
#include "cudafe/dialect/Hook.h"

#include <clang/Basic/Builtins.h>
#include <clang/Sema/SemaCUDA.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Whether `function` is the user's own code and not a template's instance, so that the user chose
/// each of its callees.
bool isPlainUserCode(Sema &sema, const FunctionDecl &function) {
  return !sema.inTemplateInstantiation() && function.isUserProvided() && !function.isImplicit() &&
         !isInSystemHeader(function);
}

bool isFirstReport(SourceLocation call) {
  return Session::current().reportedCalls.insert(call).second;
}

bool isHostConstexpr(const FunctionDecl &function) {
  const auto *record = dyn_cast<CXXRecordDecl>(function.getDeclContext());
  return function.isConstexprSpecified() && function.isUserProvided() &&
         !(record && record->isLambda()) && SemaCUDA::isImplicitHostDeviceFunction(&function);
}

/// Whether device code may call the library function `function`. nvcc allows the math functions and
/// the language-support parts of the C++ library, such as std::move.
bool isDeviceCallableLibraryFunction(const SourceManager &sources, const FunctionDecl &function) {
  SourceLocation location = sources.getExpansionLoc(function.getLocation());
  return isInToolkitHeader(function, Session::current().job) ||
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
  report(sema.getDiagnostics(), call,
         "calling the constexpr __host__ function %q0 from device code needs "
         "--expt-relaxed-constexpr")
      << &callee;
}

void checkCallFromHost(Sema &sema, const FunctionDecl &caller, const FunctionDecl &callee,
                       SourceLocation call) {
  if (executionSpace(callee) != CUDAFunctionTarget::Device || isDeviceOnly(caller) ||
      isHostConstexpr(caller) || !isPlainUserCode(sema, caller) || !isFirstReport(call))
    return;
  report(sema.getDiagnostics(), call,
         "calling the __device__ function %q0 from the __host__%select{| __device__}1 "
         "function %q2 is not allowed")
      << &callee << (executionSpace(caller) == CUDAFunctionTarget::HostDevice) << &caller;
}

void checkEvaluatedCall(Sema &sema, const FunctionDecl &callee, SourceLocation call) {
  const FunctionDecl *caller = evaluatingFunction(sema);
  if (caller && sema.getLangOpts().CUDAIsDevice)
    checkCallFromDevice(sema, *caller, callee, call);
  else if (caller)
    checkCallFromHost(sema, *caller, callee, call);
}

void warnOfHostCall(Sema &sema, const FunctionDecl &caller, const FunctionDecl &callee,
                    SourceLocation call) {
  if (SemaCUDA::isImplicitHostDeviceFunction(&caller) || !isPlainUserCode(sema, caller) ||
      !isFirstReport(call))
    return;
  bool isError = Session::current().job.cudaErrors.contains("cross-execution-space-call");
  report(sema.getDiagnostics(), call,
         "the __host__ __device__ function %q0 uses the __host__ function "
         "%q1, which fails if the device executes it",
         isError)
      << &caller << &callee;
}

} // namespace

/// Clang calls this function for every mention of a function, whether or not it is a call.
CUCC_HOOK(bool, checkCall, SemaCUDA &cuda, SourceLocation location, FunctionDecl *callee) {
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

/// Unlike checkCall, Clang calls this function only for a real call, once the arguments are known.
CUCC_HOOK(bool, checkFunctionCall, Sema &sema, FunctionDecl *callee, CallExpr *call,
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
