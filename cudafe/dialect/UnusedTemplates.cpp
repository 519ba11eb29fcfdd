// nvcc's device compiler reads a function template only when it instantiates it, and libraries such
// as Eigen have device-only branches that would not compile. So an error that the device side finds
// in a template's body is deferred until the template is instantiated. So are a few that the host
// side finds, and g++ would not.
#include "cudafe/dialect/Adapters.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Sema/TemplateInstCallback.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

class DeferredError : public TemplateInstantiationCallback {
public:
  DeferredError(const FunctionDecl &pattern, const Diagnostic &error)
      : pattern(pattern), location(error.getLocation()) {
    error.FormatDiagnostic(message);
  }

  void atTemplateBegin(const Sema &sema, const Sema::CodeSynthesisContext &context) override {
    const auto *instance = dyn_cast_if_present<FunctionDecl>(context.Entity);
    if (context.Kind == Sema::CodeSynthesisContext::TemplateInstantiation && instance &&
        instance->getTemplateInstantiationPattern() == &pattern)
      report(sema.getDiagnostics(), location, "%0") << message.str();
  }

  void initialize(const Sema &) override {}
  void finalize(const Sema &) override {}
  void atTemplateEnd(const Sema &, const Sema::CodeSynthesisContext &) override {}

private:
  const FunctionDecl &pattern;
  SourceLocation location;
  SmallString<128> message;
};

bool isUnseenByGcc(const Diagnostic &error) {
  if (error.getID() == diag::err_no_member || error.getID() == diag::err_typename_nested_not_found)
    return error.getArgKind(1) == DiagnosticsEngine::ak_declcontext &&
           pointerArgument<DeclContext>(error, 1)->isDependentContext();
  return llvm::is_contained({diag::err_access, diag::err_typecheck_assign_const}, error.getID());
}

} // namespace

bool deferUntilInstantiated(Sema &sema, const Diagnostic &error) {
  const FunctionDecl *outermost = nullptr;
  for (const DeclContext *scope = sema.CurContext; scope; scope = scope->getParent())
    if (const auto *function = dyn_cast<FunctionDecl>(scope))
      outermost = function;
  // An error in a function with a deduced return type cannot be deferred, because Clang treats that
  // function as unusable without instantiating it.
  if (!(sema.getLangOpts().CUDAIsDevice || isUnseenByGcc(error)) ||
      sema.inTemplateInstantiation() || !outermost || !outermost->isDependentContext() ||
      outermost->getReturnType()->getContainedAutoType())
    return false;
  sema.TemplateInstCallbacks.push_back(std::make_unique<DeferredError>(*outermost, error));
  sema.getDiagnostics().Reset(/*soft=*/true);
  return true;
}

} // namespace cucc::cudafe::dialect
