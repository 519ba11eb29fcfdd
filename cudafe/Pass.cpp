#include "cudafe/Pass.h"

#include "cudafe/dialect/Dialect.h"

#include <clang/Frontend/Utils.h>

using namespace clang;

namespace cucc::cudafe {
namespace {

/// Adapts a compiler instance to the dialect before another action uses it.
class DialectAction : public WrapperFrontendAction {
public:
  using WrapperFrontendAction::WrapperFrontendAction;

  bool BeginInvocation(CompilerInstance &compiler) override {
    if (compiler.getLangOpts().CUDAIsDevice)
      dialect::matchHostLayout(compiler.getTarget(), *compiler.getAuxTarget());
    return WrapperFrontendAction::BeginInvocation(compiler);
  }

  void ExecuteAction() override {
    CompilerInstance &compiler = getCompilerInstance();
    if (!usesPreprocessorOnly()) {
      compiler.createSema(getTranslationUnitKind(), /*CompletionConsumer=*/nullptr);
      dialect::adapt(compiler.getSema());
    }
    WrapperFrontendAction::ExecuteAction();
  }
};

class DependencyRecorder : public DependencyCollector {
public:
  explicit DependencyRecorder(std::vector<Dependency> &dependencies) : dependencies(dependencies) {}

  bool needSystemDependencies() override { return true; }

  void maybeAddDependency(StringRef path, bool, bool system, bool isModuleFile,
                          bool missing) override {
    if (!isModuleFile && !missing && path != "<built-in>" && addDependency(path))
      dependencies.push_back({path.str(), system});
  }

private:
  std::vector<Dependency> &dependencies;
};

} // namespace

bool Pass::run(std::unique_ptr<FrontendAction> action) {
  dialect::Session session(job);
  std::shared_ptr<CompilerInvocation> invocation =
      createInvocation(job, hostCompiler, side, diagnostics);
  if (!invocation)
    return false;
  compiler = std::make_unique<CompilerInstance>(invocation);
  diagnostics.attach(*compiler);
  compiler->createVirtualFileSystem();
  compiler->createDiagnostics(&diagnostics, /*ShouldOwnClient=*/false);
  compiler->setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
  compiler->addDependencyCollector(std::make_shared<DependencyRecorder>(dependencies));
  DialectAction adapted(std::move(action));
  return compiler->ExecuteAction(adapted) && !diagnostics.hasErrors();
}

} // namespace cucc::cudafe
