// nvcc's rules for using a function or variable of the other side:
//
//   user            what it uses                 outcome
//   device          a host function or variable  an error, if the user is compiled
//   device          a constexpr host function    an error without --expt-relaxed-constexpr
//   host or both    a device function            an error, if it is a call and not in a template
//   host or both    a constexpr device function  the same, without --expt-relaxed-constexpr
//   both            a host function              a warning
//   constexpr host  anything, exceptions too     no diagnostic
//
// A wrong-side use that compiles fails if it is executed: see ir/WrongSide.cpp.
#include "cudafe/dialect/Hook.h"

#include <clang/Basic/Builtins.h>
#include <clang/Lex/Pragma.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Sema/SemaCUDA.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

struct CheckPragma : PragmaHandler {
  using PragmaHandler::PragmaHandler;
  void HandlePragma(Preprocessor &, PragmaIntroducer introducer, Token &) override {
    Session::current().checkPragma = introducer.Loc;
  }
};

/// Whether `function` is the user's own code and not a template's instance, so that the user chose
/// each of its callees, and has not switched their checks off.
bool isPlainUserCode(Sema &sema, const FunctionDecl &function) {
  return !sema.inTemplateInstantiation() && function.isUserProvided() && !function.isImplicit() &&
         !isInSystemHeader(function) &&
         llvm::none_of(function.redecls(), [](const FunctionDecl *declaration) {
           return Session::current().uncheckedFunctions.contains(declaration);
         });
}

bool isFirstReport(SourceLocation call) {
  return Session::current().reportedCalls.insert(call).second;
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

/// Whether `call` may be one that the source does not spell, which nvcc does not check: a
/// destructor, a conversion or a copy, or the construction of a member that has no initialiser.
bool isImplicitCall(const FunctionDecl &caller, const FunctionDecl &callee, SourceLocation call) {
  const auto *constructor = dyn_cast<CXXConstructorDecl>(&callee);
  if (!constructor)
    return isa<CXXDestructorDecl>(callee);
  if (!constructor->isDefaultConstructor())
    return constructor->isConvertingConstructor(/*AllowExplicit=*/false);
  return call == caller.getLocation() ||
         *caller.getASTContext().getSourceManager().getCharacterData(call) == '}';
}

bool isHostCallable(const FunctionDecl &callee) {
  return callee.isConsteval() || (callee.isConstexpr() && Session::current().job.relaxedConstexpr);
}

void checkCallFromHost(Sema &sema, const FunctionDecl &caller, const FunctionDecl &callee,
                       SourceLocation call) {
  if (executionSpace(callee) != CUDAFunctionTarget::Device || isDeviceOnly(caller) ||
      isHostCallable(callee) || isHostConstexpr(caller) || !isPlainUserCode(sema, caller) ||
      isImplicitCall(caller, callee, call) || !isFirstReport(call))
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
  if (!hasWritten<CUDADeviceAttr>(caller) || !isPlainUserCode(sema, caller) || !isFirstReport(call))
    return;
  bool isError = Session::current().job.cudaErrors.contains("cross-execution-space-call");
  report(sema.getDiagnostics(), call,
         "the __host__ __device__ function %q0 uses the __host__ function "
         "%q1, which fails if the device executes it",
         isError)
      << &caller << &callee;
}

/// A later declaration of `callee` may still add __device__, so the error waits until the end.
void deferHostCallError(Sema &sema, const FunctionDecl &caller, const FunctionDecl &callee,
                        SourceLocation call) {
  auto &calls = Session::current().callsOfUndefined[callee.getFirstDecl()];
  if (llvm::is_contained(calls, std::pair(&caller, call)))
    return;
  calls.emplace_back(&caller, call);
  Sema::SemaDiagnosticBuilder(Sema::SemaDiagnosticBuilder::K_Deferred, call,
                              diag::err_ref_bad_target, &caller, sema)
      << CUDAFunctionTarget::Host << /*function*/ 0 << &callee << executionSpace(caller);
}

bool isAboutHostVariable(unsigned diagnostic) {
  return diagnostic == diag::err_ref_bad_target || diagnostic == diag::note_cuda_host_var ||
         diagnostic == diag::note_cuda_const_var_unpromoted;
}

} // namespace

void addCheckPragmas(Preprocessor &preprocessor) {
  for (const char *name : {"nv_exec_check_disable", "hd_warning_disable"})
    preprocessor.AddPragmaHandler(new CheckPragma(name));
}

void applyCheckPragma(const FunctionDecl &function) {
  Session &session = Session::current();
  if (session.checkPragma.isValid() &&
      function.getASTContext().getSourceManager().isBeforeInTranslationUnit(
          session.checkPragma, function.getLocation())) {
    session.uncheckedFunctions.insert(&function);
    session.checkPragma = {};
  }
}

void allowEarlierDeviceCalls(Sema &sema, const FunctionDecl &callee) {
  for (const auto &[caller, call] :
       Session::current().callsOfUndefined.lookup(callee.getFirstDecl()))
    llvm::erase_if(sema.DeviceDeferredDiags[caller], [&](const PartialDiagnosticAt &error) {
      return error.first == call && error.second.getDiagID() == diag::err_ref_bad_target;
    });
}

/// Clang begins here each error about something that device code cannot do.
CUCC_HOOK(Sema::SemaDiagnosticBuilder, diagIfDeviceCode, SemaCUDA &cuda, SourceLocation location,
          unsigned diagnostic) {
  using Builder = Sema::SemaDiagnosticBuilder;
  Sema &sema = cuda.SemaRef;
  const FunctionDecl *user = sema.getCurFunctionDecl(/*AllowLambda=*/true);
  if (user && (diagnostic == diag::err_cuda_device_exceptions || isAboutHostVariable(diagnostic)) &&
      isWithinHostConstexpr(*user))
    return {Builder::K_Nop, location, diagnostic, user, sema};
  // A name in a cast to void or in a dead operand of `?:` is no use, and the IR shows that best.
  if (user && isAboutHostVariable(diagnostic))
    return {Session::current().job.product == Product::Source ? Builder::K_Deferred
                                                              : Builder::K_Nop,
            location, diagnostic, user, sema};
  return original::diagIfDeviceCode(cuda, location, diagnostic);
}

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
  if (!onDevice)
    noteHostSideUse(sema, *callee);
  CUDAFunctionTarget space = cuda.IdentifyTarget(callee);
  if (space != (onDevice ? CUDAFunctionTarget::Host : CUDAFunctionTarget::Device))
    return space != CUDAFunctionTarget::Global || original::checkCall(cuda, location, callee);

  const FunctionDecl *caller = evaluatingFunction(sema);
  if (!onDevice || !caller)
    return true;
  if (executionSpace(*caller) == CUDAFunctionTarget::HostDevice)
    warnOfHostCall(sema, *caller, *callee, location);
  else if (isDeviceOnly(*caller) && (callee->isDefined() || isInSystemHeader(*callee)))
    return original::checkCall(cuda, location, callee);
  else if (isDeviceOnly(*caller))
    deferHostCallError(sema, *caller, *callee, location);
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
