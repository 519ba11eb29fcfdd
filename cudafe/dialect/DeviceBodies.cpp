// nvcc hides the bodies of __device__ and __global__ functions from the host compiler. Its host
// side checks those that are not templates, but instantiates none of them, nor the functions that
// only they use. Programs rely on that when device code uses what exists only under __CUDA_ARCH__,
// and it spares the host side most of the work in a file that is heavy with templates.
//
// Clang still reads a function that is constexpr or has a deduced return type, since host code may
// depend on the result.
#include "cudafe/dialect/Adapters.h"

#include <clang/AST/ASTLambda.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Whether the host side generates no code for `scope`, or for the function whose lambda it is.
bool isHiddenFromHost(const DeclContext *scope) {
  while (isLambdaCallOperator(scope) &&
         !hasWritten<CUDAHostAttr, CUDADeviceAttr>(*cast<Decl>(scope)))
    scope = getLambdaAwareParentOfDeclContext(const_cast<DeclContext *>(scope));
  return isDeviceOnly(*scope) && !cast<Decl>(scope)->hasAttr<CUDAHostAttr>();
}

class DeviceBodySkipper : public ASTConsumer {
  bool shouldSkipFunctionBody(Decl *declaration) override {
    const FunctionDecl *function = declaration->getAsFunction();
    return function && isHiddenFromHost(function) &&
           (function->isDependentContext() ||
            (isInSystemHeader(*function) && !function->hasAttr<CUDAGlobalAttr>() &&
             !isa<CXXConstructorDecl, CXXDestructorDecl>(function)));
  }

  /// Gives an empty body to each instance of a skipped template. A kernel needs one to get its
  /// stub, and a constructor or destructor to be allowed for a __device__ variable.
  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (Decl *declaration : group)
      if (auto *function = dyn_cast<FunctionDecl>(declaration);
          function && function->hasSkippedBody() && function->isTemplateInstantiation()) {
        function->setHasSkippedBody(false);
        function->setBody(CompoundStmt::Create(function->getASTContext(), {}, {},
                                               function->getLocation(), function->getLocation()));
      }
    return true;
  }

  /// Sema has just queued `function` for instantiation. If device code is what uses it, this
  /// undoes that, so that a later use by host code counts as the first.
  void HandleCXXImplicitFunctionInstantiation(FunctionDecl *function) override {
    Sema &sema = *Session::current().sema;
    if (!isHiddenFromHost(sema.CurContext) ||
        function->getTemplateSpecializationKindForInstantiation() != TSK_ImplicitInstantiation)
      return;
    sema.PendingInstantiations.pop_back();
    function->setInstantiationIsPending(false);
    if (MemberSpecializationInfo *member = function->getMemberSpecializationInfo())
      member->setPointOfInstantiation({});
    else
      function->getTemplateSpecializationInfo()->setPointOfInstantiation({});
    // Sema would otherwise note the first use, and complain that no definition follows.
    function->setIsUsed();
  }
};

} // namespace

std::unique_ptr<ASTConsumer> createDeviceBodySkipper() {
  return std::make_unique<DeviceBodySkipper>();
}

} // namespace cucc::cudafe::dialect
