// To Clang, an execution space is part of a function's signature and of overload resolution. To
// nvcc it is a property that declarations add up, checked after C++ has chosen the function.
#include "cudafe/dialect/Dialect.h"
#include "cudafe/dialect/Wrap.h"

#include <clang/Sema/Lookup.h>
#include <clang/Sema/ScopeInfo.h>
#include <clang/Sema/SemaCUDA.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

bool hasWrittenSpace(const FunctionDecl &function) {
  return hasWritten<CUDAHostAttr>(function) || hasWritten<CUDADeviceAttr>(function);
}

template <class Space> void setSpace(FunctionDecl &function, bool present) {
  function.dropAttr<Space>();
  if (present)
    function.addAttr(Space::Create(function.getASTContext(), function.getLocation()));
}

/// Our headers give the C and C++ libraries device overloads, and those stay overloads.
bool mayOverloadOnSpace(const FunctionDecl &earlier, const FunctionDecl &later) {
  const SourceManager &sources = later.getASTContext().getSourceManager();
  if (earlier.isImplicit() || isInToolkitHeader(sources, earlier.getLocation()) ||
      isInToolkitHeader(sources, later.getLocation()))
    return true;
  const DeclContext *scope = earlier.getDeclContext()->getRedeclContext();
  return sources.isInSystemHeader(earlier.getLocation()) &&
         (earlier.isExternC() || scope->isStdNamespace() ||
          earlier.isReplaceableGlobalAllocationFunction());
}

void mergeSpaces(FunctionDecl &earlier, FunctionDecl &later) {
  bool host = hasWritten<CUDAHostAttr>(earlier) || hasWritten<CUDAHostAttr>(later);
  bool device = hasWritten<CUDADeviceAttr>(earlier) || hasWritten<CUDADeviceAttr>(later);
  auto apply = [&](FunctionDecl *declaration) {
    setSpace<CUDAHostAttr>(*declaration, host);
    setSpace<CUDADeviceAttr>(*declaration, device);
  };
  llvm::for_each(earlier.redecls(), apply);
  apply(&later);
}

bool usesExceptions(Sema &sema, const FunctionDecl &function) {
  auto deferred = sema.DeviceDeferredDiags.find(&function);
  return deferred != sema.DeviceDeferredDiags.end() &&
         llvm::any_of(deferred->second, [](const PartialDiagnosticAt &error) {
           return error.second.getDiagID() == diag::err_cuda_device_exceptions;
         });
}

bool haveSameSpaces(const FunctionDecl &a, const FunctionDecl &b) {
  return hasWritten<CUDAHostAttr>(a) == hasWritten<CUDAHostAttr>(b) &&
         hasWritten<CUDADeviceAttr>(a) == hasWritten<CUDADeviceAttr>(b);
}

bool haveSameSignature(Sema &sema, FunctionDecl *a, FunctionDecl *b) {
  return !sema.IsOverload(a, b, /*UseMemberUsingDeclRules=*/false, /*ConsiderCudaAttrs=*/false);
}

void mergeWithEarlier(Sema &sema, FunctionDecl *function, const LookupResult &previous) {
  for (NamedDecl *found : previous) {
    FunctionDecl *earlier = found->getAsFunction();
    if (earlier && !haveSameSpaces(*earlier, *function) && !earlier->hasAttr<CUDAGlobalAttr>() &&
        !function->hasAttr<CUDAGlobalAttr>() && haveSameSignature(sema, function, earlier) &&
        !mayOverloadOnSpace(*earlier, *function))
      mergeSpaces(*earlier, *function);
  }
}

/// A prototype of a C library function for the device, as CCCL has for `__assert_fail`, is left to
/// declare the host's function. Our headers have the device's already.
void leavePrototypeToHost(Sema &sema, FunctionDecl *prototype, const LookupResult &previous) {
  const SourceManager &sources = sema.getSourceManager();
  if (!hasWritten<CUDADeviceAttr>(*prototype) ||
      !(prototype->isInExternCContext() || hasWritten<CUDAHostAttr>(*prototype)) ||
      isInToolkitHeader(sources, prototype->getLocation()))
    return;
  if (llvm::any_of(previous, [&](NamedDecl *found) {
        auto *ours = dyn_cast<FunctionDecl>(found->getUnderlyingDecl());
        return ours && isDeviceOnly(*ours) && isInToolkitHeader(sources, ours->getLocation()) &&
               haveSameSignature(sema, prototype, ours);
      }))
    prototype->dropAttr<CUDADeviceAttr>();
}

} // namespace

CUDAFunctionTarget executionSpace(const FunctionDecl &function) {
  if (function.hasAttr<CUDAGlobalAttr>())
    return CUDAFunctionTarget::Global;
  if (isLambdaCallOperator(&function) && !hasWrittenSpace(function)) {
    const DeclContext *scope = function.getParent();
    while (scope && !isa<FunctionDecl>(scope))
      scope = scope->getParent();
    if (!scope)
      return CUDAFunctionTarget::HostDevice;
    CUDAFunctionTarget outer = executionSpace(*cast<FunctionDecl>(scope));
    return outer == CUDAFunctionTarget::Global ? CUDAFunctionTarget::Device : outer;
  }
  bool host = function.hasAttr<CUDAHostAttr>();
  if (function.hasAttr<CUDADeviceAttr>())
    return host ? CUDAFunctionTarget::HostDevice : CUDAFunctionTarget::Device;
  bool runsAnywhere = function.isImplicit() || !function.isUserProvided() || function.isConsteval();
  return runsAnywhere && !host ? CUDAFunctionTarget::HostDevice : CUDAFunctionTarget::Host;
}

bool isDeviceOnly(const DeclContext &context) {
  const auto *function = dyn_cast<FunctionDecl>(&context);
  return function && llvm::is_contained({CUDAFunctionTarget::Device, CUDAFunctionTarget::Global},
                                        executionSpace(*function));
}

bool isDeviceCode(Sema &sema) {
  const auto *function = dyn_cast<FunctionDecl>(sema.CurContext);
  return function &&
         (sema.getLangOpts().CUDAIsDevice ? executionSpace(*function) != CUDAFunctionTarget::Host
                                          : isDeviceOnly(*function));
}

/// A redeclaration with other execution spaces declares the same function, which gets them all.
CUCC_WRAP(void, maybeAddHostDeviceAttrs, SemaCUDA &cuda, FunctionDecl *function,
          const LookupResult &previous) {
  mergeWithEarlier(cuda.SemaRef, function, previous);
  if (Session::current().lastToken == tok::semi)
    leavePrototypeToHost(cuda.SemaRef, function, previous);
  original::maybeAddHostDeviceAttrs(cuda, function, previous);
}
/// So does a friend declaration in a class template, when that is instantiated.
CUCC_WRAP(bool, checkFunctionDeclaration, Sema &sema, Scope *scope, FunctionDecl *function,
          LookupResult &previous, bool isMemberSpecialisation, bool isDefinition) {
  if (function->getFriendObjectKind() && sema.inTemplateInstantiation())
    mergeWithEarlier(sema, function, previous);
  return original::checkFunctionDeclaration(sema, scope, function, previous, isMemberSpecialisation,
                                            isDefinition);
}

/// An explicit specialisation or instantiation matches its template whatever spaces it names. Clang
/// compares the results of these two functions to decide that.
CUCC_WRAP(CUDAFunctionTarget, identifyFunctionTarget, SemaCUDA &cuda, const FunctionDecl *function,
          bool writtenSpacesOnly) {
  return writtenSpacesOnly ? CUDAFunctionTarget::HostDevice
                           : original::identifyFunctionTarget(cuda, function, false);
}
CUCC_WRAP(CUDAFunctionTarget, identifyAttributeTarget, SemaCUDA &, const ParsedAttributesView &) {
  return CUDAFunctionTarget::HostDevice;
}

/// Execution spaces on a function that is defaulted where it is first declared mean nothing.
CUCC_WRAP(bool, inferTargetForImplicitSpecialMember, SemaCUDA &cuda, CXXRecordDecl *record,
          CXXSpecialMemberKind kind, CXXMethodDecl *member, bool constArgument, bool diagnose) {
  if (member->isFirstDecl() && hasWrittenSpace(*member) && !member->isVirtual()) {
    member->dropAttr<CUDAHostAttr>();
    member->dropAttr<CUDADeviceAttr>();
  }
  return original::inferTargetForImplicitSpecialMember(cuda, record, kind, member, constArgument,
                                                       diagnose);
}

/// A function of the other side is still a candidate, as decltype and address-taking need. It
/// loses to any viable function of this side.
CUCC_WRAP(SemaCUDA::CUDAFunctionPreference, identifyPreference, SemaCUDA &cuda,
          const FunctionDecl *caller, const FunctionDecl *callee) {
  SemaCUDA::CUDAFunctionPreference preference = original::identifyPreference(cuda, caller, callee);
  if (preference == SemaCUDA::CFP_Never && !callee->hasAttr<CUDAInvalidTargetAttr>())
    return SemaCUDA::CFP_WrongSide;
  return preference == SemaCUDA::CFP_Native ? SemaCUDA::CFP_SameSide : preference;
}

/// The host compiler never sees device code, and looks into a template only for an instance. So the
/// warnings that wait for the end of such a function are dropped.
CUCC_WRAP(Sema::PoppedFunctionScopePtr, popFunctionScope, Sema &sema,
          const sema::AnalysisBasedWarnings::Policy *analyses, Decl *declaration,
          QualType blockType) {
  const FunctionDecl *function = declaration ? declaration->getAsFunction() : nullptr;
  if (function && !sema.getLangOpts().CUDAIsDevice &&
      (isDeviceOnly(*function) || function->isDependentContext())) {
    sema.getCurFunction()->PossiblyUnreachableDiags.clear();
    analyses = nullptr;
  }
  return original::popFunctionScope(sema, analyses, declaration, blockType);
}

/// A __host__ __device__ function has to be valid device code only if device code uses it.
/// nvcc always rejects exceptions in it, though.
CUCC_WRAP(Sema::FunctionEmissionStatus, getEmissionStatus, Sema &sema, const FunctionDecl *function,
          bool final) {
  Sema::FunctionEmissionStatus status = original::getEmissionStatus(sema, function, final);
  const LangOptions &language = sema.getLangOpts();
  if (status == Sema::FunctionEmissionStatus::Emitted && language.CUDAIsDevice &&
      !language.GPURelocatableDeviceCode && function->hasAttr<CUDAHostAttr>() &&
      !usesExceptions(sema, *function))
    return Sema::FunctionEmissionStatus::Unknown;
  return status;
}

} // namespace cucc::cudafe::dialect
