// nvcc hides the bodies of __device__ and __global__ functions from the host compiler. Its host
// side checks those that are not templates, but instantiates none of them, nor the functions that
// only they use. Programs rely on that when device code uses what exists only under __CUDA_ARCH__,
// and it spares the host side most of the work in a file that is heavy with templates.
//
// Clang still reads a function that is constexpr or has a deduced return type, since host code may
// depend on the result. The host compiler does get a __device__ constructor or destructor, with its
// member initialisers and an empty body. So host code may keep such objects in a std::vector.
#include "cudafe/dialect/Hook.h"

#include <clang/AST/ASTLambda.h>
#include <clang/Parse/Parser.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

/// Whether `scope` is a __device__ constructor or destructor that the host gets without its body.
bool isEmptiedForHost(const DeclContext &scope) {
  const auto *function = dyn_cast<FunctionDecl>(&scope);
  return isa<CXXConstructorDecl, CXXDestructorDecl>(scope) && isDeviceOnly(scope) &&
         function->hasAttr<CUDAHostAttr>() && !function->isConstexpr();
}

/// Returns `scope`, or the function whose lambda it is, if the host side generates no code for it.
const FunctionDecl *hiddenFunctionAround(const DeclContext *scope) {
  while (isLambdaCallOperator(scope) &&
         !hasWritten<CUDAHostAttr, CUDADeviceAttr>(*cast<Decl>(scope)))
    scope = getLambdaAwareParentOfDeclContext(const_cast<DeclContext *>(scope));
  const auto *function = dyn_cast<FunctionDecl>(scope);
  return function && isDeviceOnly(*function) && !isEmptiedForHost(*function) &&
                 !Session::current().revealedFunctions.contains(function->getFirstDecl())
             ? function->getFirstDecl()
             : nullptr;
}

class DeviceBodySkipper : public ASTConsumer {
  bool shouldSkipFunctionBody(Decl *declaration) override {
    const FunctionDecl *function = declaration->getAsFunction();
    return function && hiddenFunctionAround(function) &&
           (function->isDependentContext() ||
            (isInSystemHeader(*function) && !function->hasAttr<CUDAGlobalAttr>() &&
             !isa<CXXConstructorDecl, CXXDestructorDecl>(function)));
  }

  /// Gives an empty body to each instance of a skipped template. A kernel needs one to get its
  /// stub, and one of our constructors or destructors to be allowed for a __device__ variable.
  bool HandleTopLevelDecl(DeclGroupRef group) override {
    for (Decl *declaration : group)
      if (auto *function = dyn_cast<FunctionDecl>(declaration);
          function && function->hasSkippedBody() && function->isTemplateInstantiation()) {
        // An explicit instantiation may say __host__, but that does not bring the body back.
        function->dropAttr<CUDAHostAttr>();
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
    const FunctionDecl *user = hiddenFunctionAround(sema.CurContext);
    if (!user ||
        function->getTemplateSpecializationKindForInstantiation() != TSK_ImplicitInstantiation)
      return;
    Session::current().withheldCallees[user].push_back(function);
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

void revealToHost(Sema &sema, const FunctionDecl &function) {
  Session &session = Session::current();
  if (!session.revealedFunctions.insert(function.getFirstDecl()).second)
    return;
  for (FunctionDecl *callee : session.withheldCallees.lookup(function.getFirstDecl()))
    if (callee->isConstexpr())
      revealToHost(sema, *callee);
    else
      sema.PendingInstantiations.emplace_back(callee, function.getLocation());
}

void noteHostSideUse(Sema &sema, FunctionDecl &callee) {
  if (!callee.isConstexpr() || !isDeviceOnly(callee) || sema.isUnevaluatedContext() ||
      sema.isConstantEvaluatedContext() || sema.CurContext->isDependentContext())
    return;
  if (const FunctionDecl *user = hiddenFunctionAround(sema.CurContext))
    Session::current().withheldCallees[user].push_back(&callee);
  else
    revealToHost(sema, callee);
}

std::unique_ptr<ASTConsumer> createDeviceBodySkipper() {
  return std::make_unique<DeviceBodySkipper>();
}

/// Clang's own way to skip a constructor's body would skip its member initialisers too.
CUCC_HOOK(Decl *, parseFunctionStatementBody, Parser &parser, Decl *declaration,
          Parser::ParseScope &scope) {
  const FunctionDecl *function = declaration ? declaration->getAsFunction() : nullptr;
  if (!function || parser.getLangOpts().CUDAIsDevice || !isEmptiedForHost(*function) ||
      Session::current().job.product != Product::Object)
    return original::parseFunctionStatementBody(parser, declaration, scope);
  const SourceLocation brace = parser.ConsumeAnyToken();
  parser.SkipUntil(tok::r_brace);
  scope.Exit();
  Sema &sema = parser.getActions();
  return sema.ActOnFinishFunctionBody(declaration,
                                      CompoundStmt::Create(sema.Context, {}, {}, brace, brace));
}

} // namespace cucc::cudafe::dialect
