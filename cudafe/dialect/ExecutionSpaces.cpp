// In Clang, an execution space is part of a function's signature and affects overload resolution.
// In nvcc, a function has the union of the spaces on its declarations, and a call is checked only
// after overload resolution. The hooks in this file give Clang nvcc's model.
#include "cudafe/dialect/Hook.h"

#include <clang/Sema/Lookup.h>
#include <clang/Sema/ScopeInfo.h>
#include <clang/Sema/SemaCUDA.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

bool isOurs(const Decl &declaration) {
  return isInToolkitHeader(declaration, Session::current().job);
}

template <class Space> void setSpace(FunctionDecl &function, bool present) {
  function.dropAttr<Space>();
  if (present)
    function.addAttr(Space::Create(function.getASTContext(), function.getLocation()));
}

/// Whether `function` is ours, or the C or C++ library's. Only these overload on execution space,
/// which is how our headers give the libraries' functions their device versions.
bool overloadsOnSpace(const FunctionDecl &function) {
  if (function.isImplicit())
    return true;
  return isInSystemHeader(function) &&
         (function.isExternC() || function.getDeclContext()->getRedeclContext()->isStdNamespace() ||
          function.isReplaceableGlobalAllocationFunction() || isOurs(function));
}

/// Whether `function` is one that our headers declare for both sides, as they do with cudaFree.
bool isOursForBothSides(const FunctionDecl &function) {
  return hasWritten<CUDAHostAttr>(function) && hasWritten<CUDADeviceAttr>(function) &&
         isOurs(function);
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
        (!overloadsOnSpace(*earlier) || isOursForBothSides(*earlier)) && !isOurs(*function))
      mergeSpaces(*earlier, *function);
  }
}

/// Programs redeclare C library functions for the device, as CCCL does with `__assert_fail`. Our
/// headers already define the device overload, so the prototype is changed to declare the host
/// function.
void leavePrototypeToHost(Sema &sema, FunctionDecl *prototype, const LookupResult &previous) {
  if (!hasWritten<CUDADeviceAttr>(*prototype) ||
      !(prototype->isInExternCContext() || hasWritten<CUDAHostAttr>(*prototype)) ||
      isOurs(*prototype))
    return;
  if (llvm::any_of(previous, [&](NamedDecl *found) {
        auto *ours = dyn_cast<FunctionDecl>(found->getUnderlyingDecl());
        return ours && isDeviceOnly(*ours) && isOurs(*ours) &&
               haveSameSignature(sema, prototype, ours);
      }))
    prototype->dropAttr<CUDADeviceAttr>();
}

} // namespace

/// A redeclaration with different execution spaces declares the same function, which gets the union
/// of the spaces.
CUCC_HOOK(void, maybeAddHostDeviceAttrs, SemaCUDA &cuda, FunctionDecl *function,
          const LookupResult &previous) {
  mergeWithEarlier(cuda.SemaRef, function, previous);
  keepEarlierLinkage(cuda.SemaRef, *function, previous);
  if (Session::current().lexing.lastToken == tok::semi)
    leavePrototypeToHost(cuda.SemaRef, function, previous);
  original::maybeAddHostDeviceAttrs(cuda, function, previous);
}

/// A friend declaration in a class template adds its spaces too, when the class is instantiated.
CUCC_HOOK(bool, checkFunctionDeclaration, Sema &sema, Scope *scope, FunctionDecl *function,
          LookupResult &previous, bool isMemberSpecialisation, bool isDefinition) {
  if (function->getFriendObjectKind() && sema.inTemplateInstantiation())
    mergeWithEarlier(sema, function, previous);
  return original::checkFunctionDeclaration(sema, scope, function, previous, isMemberSpecialisation,
                                            isDefinition);
}

/// An explicit specialisation or instantiation matches its template whatever spaces it names. Clang
/// compares the results of these two functions to decide that.
CUCC_HOOK(CUDAFunctionTarget, identifyFunctionTarget, SemaCUDA &cuda, const FunctionDecl *function,
          bool writtenSpacesOnly) {
  return writtenSpacesOnly ? CUDAFunctionTarget::HostDevice
                           : original::identifyFunctionTarget(cuda, function, false);
}
CUCC_HOOK(CUDAFunctionTarget, identifyAttributeTarget, SemaCUDA &, const ParsedAttributesView &) {
  return CUDAFunctionTarget::HostDevice;
}

/// nvcc ignores the execution spaces of a function that is defaulted where it is first declared.
CUCC_HOOK(bool, inferTargetForImplicitSpecialMember, SemaCUDA &cuda, CXXRecordDecl *record,
          CXXSpecialMemberKind kind, CXXMethodDecl *member, bool constArgument, bool diagnose) {
  if (member->isFirstDecl() && hasWritten<CUDAHostAttr, CUDADeviceAttr>(*member) &&
      !member->isVirtual())
    member->dropAttrs<CUDAHostAttr, CUDADeviceAttr>();
  return original::inferTargetForImplicitSpecialMember(cuda, record, kind, member, constArgument,
                                                       diagnose);
}

/// Keeps execution spaces out of overload resolution. Clang discards the candidates that are
/// `Never`, and those that are `WrongSide` if another is `SameSide`. Other answers only break ties.
CUCC_HOOK(SemaCUDA::CUDAFunctionPreference, identifyPreference, SemaCUDA &cuda,
          const FunctionDecl *caller, const FunctionDecl *callee) {
  SemaCUDA::CUDAFunctionPreference preference = original::identifyPreference(cuda, caller, callee);
  if (preference == SemaCUDA::CFP_HostDevice || callee->hasAttr<CUDAInvalidTargetAttr>())
    return preference;
  const bool isCallable = preference > SemaCUDA::CFP_WrongSide;
  if (!isa<CXXMethodDecl>(callee) && overloadsOnSpace(*callee))
    return isCallable ? SemaCUDA::CFP_SameSide : SemaCUDA::CFP_WrongSide;
  return isCallable ? SemaCUDA::CFP_Native : SemaCUDA::CFP_HostDevice;
}

/// g++ never sees device code, and warns about a template only in its instances. So the host side
/// drops the flow-based warnings of such functions, which Clang gives when it leaves their scope.
CUCC_HOOK(Sema::PoppedFunctionScopePtr, popFunctionScope, Sema &sema,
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
CUCC_HOOK(Sema::FunctionEmissionStatus, getEmissionStatus, Sema &sema, const FunctionDecl *function,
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
