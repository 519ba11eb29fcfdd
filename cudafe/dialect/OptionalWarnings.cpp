// The warnings about CUDA code that nvcc gives only on request.
#include "cudafe/dialect/Adapters.h"

#include <clang/AST/DynamicRecursiveASTVisitor.h>

using namespace clang;

namespace cucc::cudafe::dialect {
namespace {

class Checker : public DynamicRecursiveASTVisitor {
public:
  Checker(ASTContext &context, const Job &job) : context(context), job(job) {}

  bool VisitCUDAKernelCallExpr(CUDAKernelCallExpr *launch) override {
    constexpr unsigned kStream = 3;
    const CallExpr *configuration = launch->getConfig();
    if (configuration->getNumArgs() <= kStream ||
        configuration->getArg(kStream)->isDefaultArgument())
      warn("default-stream-launch", launch->getBeginLoc(), "the launch names no stream");
    return true;
  }

  bool VisitFunctionDecl(FunctionDecl *function) override {
    if (function->hasAttr<CUDAGlobalAttr>() && function->isThisDeclarationADefinition() &&
        !function->hasAttr<CUDALaunchBoundsAttr>())
      warn("missing-launch-bounds", function->getLocation(), "the kernel has no __launch_bounds__");
    return true;
  }

  bool VisitLambdaExpr(LambdaExpr *lambda) override {
    const CXXMethodDecl &call = *lambda->getCallOperator();
    if (!hasWritten<CUDADeviceAttr>(call) || isDeviceOnly(*call.getParent()->getDeclContext()))
      return true;
    for (const LambdaCapture &capture : lambda->implicit_captures())
      if (capture.capturesThis())
        warn("ext-lambda-captures-this", capture.getLocation(),
             "the extended lambda implicitly captures 'this'");
    return true;
  }

private:
  void warn(const std::string &kind, SourceLocation location, StringRef text) {
    if (!job.cudaWarnings.contains(kind) || context.getSourceManager().isInSystemHeader(location))
      return;
    bool isError = job.warningsAreErrors || job.cudaErrors.contains(kind);
    report(context.getDiagnostics(), location, "%0 [-W%1]", isError) << text << kind;
  }

  ASTContext &context;
  const Job &job;
};

} // namespace

void giveOptionalWarnings(ASTContext &context, const Job &job) {
  if (!job.cudaWarnings.empty())
    Checker(context, job).TraverseAST(context);
}

} // namespace cucc::cudafe::dialect
