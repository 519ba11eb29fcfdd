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

template <class Space> void addImplicitSpace(FunctionDecl &function) {
  if (!function.hasAttr<Space>())
    function.addAttr(Space::CreateImplicit(function.getASTContext()));
}

/// Whatever their spaces, nvcc compiles constexpr functions for both sides, and constructors and
/// destructors for the host. Clang does so only for a function with that side's attribute.
void extendToOtherSide(FunctionDecl &function, bool isConstexpr) {
  if (!hasWritten<CUDAHostAttr, CUDADeviceAttr>(function) || function.hasAttr<CUDAGlobalAttr>() ||
      isOurs(function))
    return;
  if (isConstexpr)
    addImplicitSpace<CUDADeviceAttr>(function);
  if (isConstexpr || isa<CXXConstructorDecl, CXXDestructorDecl>(function))
    addImplicitSpace<CUDAHostAttr>(function);
}

void mergeSpaces(FunctionDecl &earlier, FunctionDecl &later) {
  bool host = hasWritten<CUDAHostAttr>(earlier) || hasWritten<CUDAHostAttr>(later);
  bool device = hasWritten<CUDADeviceAttr>(earlier) || hasWritten<CUDADeviceAttr>(later);
  auto apply = [&](FunctionDecl *declaration) {
    setSpace<CUDAHostAttr>(*declaration, host);
    setSpace<CUDADeviceAttr>(*declaration, device);
    extendToOtherSide(*declaration, later.isConstexpr());
  };
  Sema &sema = *Session::current().sema;
  const bool onDevice = sema.getLangOpts().CUDAIsDevice;
  const bool wasOtherSides =
      executionSpace(earlier) == (onDevice ? CUDAFunctionTarget::Host : CUDAFunctionTarget::Device);
  llvm::for_each(earlier.redecls(), apply);
  apply(&later);
  if (!wasOtherSides || !(onDevice ? device : host))
    return;
  if (onDevice)
    allowEarlierDeviceCalls(sema, earlier);
  else
    revealToHost(sema, earlier);
  // The code generator passed over an earlier definition, which this side now needs.
  if (FunctionDecl *definition = earlier.getDefinition(); definition && !definition->isTemplated())
    sema.Consumer.HandleTopLevelDecl(DeclGroupRef(definition));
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

/// Each side has its own global `operator new` and `operator delete`. A __host__ __device__ one
/// replaces that of the side being compiled.
void replaceAllocatorOfThisSide(FunctionDecl &function) {
  if (!hasWritten<CUDAHostAttr>(function) || !hasWritten<CUDADeviceAttr>(function) ||
      !function.isReplaceableGlobalAllocationFunction())
    return;
  if (function.getASTContext().getLangOpts().CUDAIsDevice)
    function.dropAttr<CUDAHostAttr>();
  else
    function.dropAttr<CUDADeviceAttr>();
}

} // namespace

/// A redeclaration with different execution spaces declares the same function, which gets the union
/// of the spaces.
CUCC_HOOK(void, maybeAddHostDeviceAttrs, SemaCUDA &cuda, FunctionDecl *function,
          const LookupResult &previous) {
  replaceAllocatorOfThisSide(*function);
  mergeWithEarlier(cuda.SemaRef, function, previous);
  keepEarlierLinkage(cuda.SemaRef, *function, previous);
  if (Session::current().lexing.lastToken == tok::semi)
    leavePrototypeToHost(cuda.SemaRef, function, previous);
  original::maybeAddHostDeviceAttrs(cuda, function, previous);
  extendToOtherSide(*function, function->isConstexpr());
}

/// An explicit specialisation adds its spaces to its template's. It redeclares the instance that
/// Clang has just deduced, which must then have the same spaces.
CUCC_HOOK(void, inheritTargetAttrs, SemaCUDA &cuda, FunctionDecl *specialisation,
          const FunctionTemplateDecl &pattern) {
  void *place = nullptr;
  FunctionDecl *instance = const_cast<FunctionTemplateDecl &>(pattern).findSpecialization(
      specialisation->getTemplateSpecializationArgs()->asArray(), place);
  original::inheritTargetAttrs(cuda, specialisation, pattern);
  if (instance && !instance->hasAttr<CUDAGlobalAttr>() &&
      (hasWritten<CUDAHostAttr, CUDADeviceAttr>(*instance) ||
       hasWritten<CUDAHostAttr, CUDADeviceAttr>(*specialisation)))
    mergeSpaces(*instance, *specialisation);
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
/// Such a function or an implicit one runs where it is called, so spaces never delete it. The
/// device side leaves it to the host only if it would call a host function.
CUCC_HOOK(bool, inferTargetForImplicitSpecialMember, SemaCUDA &cuda, CXXRecordDecl *record,
          CXXSpecialMemberKind kind, CXXMethodDecl *member, bool constArgument, bool) {
  if (member->isFirstDecl() && hasWritten<CUDAHostAttr, CUDADeviceAttr>(*member) &&
      !member->isVirtual())
    member->dropAttrs<CUDAHostAttr, CUDADeviceAttr>();
  if (const auto *constructor = dyn_cast<CXXConstructorDecl>(member);
      constructor && constructor->isInheritingConstructor()) {
    if (executionSpace(*constructor->getInheritedConstructor().getConstructor()) !=
        CUDAFunctionTarget::Host)
      addImplicitSpace<CUDADeviceAttr>(*member);
  } else {
    original::inferTargetForImplicitSpecialMember(cuda, record, kind, member, constArgument,
                                                  /*diagnose=*/false);
    member->dropAttr<CUDAInvalidTargetAttr>();
  }
  if (member->isFirstDecl())
    addImplicitSpace<CUDAHostAttr>(*member);
  return false;
}

/// Keeps execution spaces out of overload resolution. Clang discards the candidates that are
/// `Never`, and those that are `WrongSide` if another is `SameSide`. Other answers only break ties.
CUCC_HOOK(SemaCUDA::CUDAFunctionPreference, identifyPreference, SemaCUDA &cuda,
          const FunctionDecl *caller, const FunctionDecl *callee) {
  SemaCUDA::CUDAFunctionPreference preference = original::identifyPreference(cuda, caller, callee);
  if (preference == SemaCUDA::CFP_HostDevice)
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
  if (!language.CUDAIsDevice && isDeviceOnly(*function))
    return Sema::FunctionEmissionStatus::CUDADiscarded;
  if (status == Sema::FunctionEmissionStatus::Emitted && language.CUDAIsDevice &&
      !language.GPURelocatableDeviceCode && !isDeviceOnly(*function) &&
      !usesExceptions(sema, *function))
    return Sema::FunctionEmissionStatus::Unknown;
  return status;
}

} // namespace cucc::cudafe::dialect
