#include "cudafe/Pass.h"

#include "cudafe/HostMacros.h"
#include "cudafe/PreludeCache.h"
#include "cudafe/dialect/Dialect.h"

#include <clang/Frontend/FrontendActions.h>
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
    hasRun = true;
    WrapperFrontendAction::ExecuteAction();
  }

  bool hasRun = false;
};

class DependencyRecorder : public DependencyCollector {
public:
  explicit DependencyRecorder(std::vector<Dependency> &dependencies) : dependencies(dependencies) {}

  bool needSystemDependencies() override { return true; }

  void maybeAddDependency(StringRef path, bool, bool system, bool isModuleFile,
                          bool missing) override {
    if (!isModuleFile && !missing && path != "<built-in>" && addDependency(path))
      dependencies.push_back({path.str(), system || path.ends_with("/cucc/prelude.h")});
  }

private:
  std::vector<Dependency> &dependencies;
};

} // namespace

void Pass::execute(std::shared_ptr<CompilerInvocation> invocation, FrontendAction &action) {
  dialect::Session session(job);
  session.reversesArguments =
      !hostCompiler.isClang && llvm::Triple(invocation->getTargetOpts().Triple).isX86();
  compiler = std::make_unique<CompilerInstance>(std::move(invocation));
  diagnostics.attach(*compiler);
  compiler->createVirtualFileSystem();
  compiler->createDiagnostics(&diagnostics, /*ShouldOwnClient=*/false);
  compiler->setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
  dependencies = {{job.input}};
  compiler->addDependencyCollector(std::make_shared<DependencyRecorder>(dependencies));
  compiler->ExecuteAction(action);
}

std::shared_ptr<CompilerInvocation> Pass::prepare() {
  std::shared_ptr<CompilerInvocation> device =
      side == Side::Device ? createInvocation(job, hostCompiler, side, diagnostics) : nullptr;
  std::call_once(host.hostInvocationMade, [&] {
    host.hostInvocation = createInvocation(host.job, hostCompiler, Side::Host, host.diagnostics);
  });
  if (!host.hostInvocation)
    return nullptr;
  if (side == Side::Host)
    return std::make_shared<CompilerInvocation>(*hostInvocation);
  if (device)
    predefineHostMacros(*device, *host.hostInvocation);
  return device;
}

bool Pass::run(std::unique_ptr<FrontendAction> action) {
  std::shared_ptr<CompilerInvocation> invocation = prepare();
  if (!invocation)
    return false;
  DialectAction adapted(std::move(action));
  if (job.product == Product::Object) {
    PreludeCache cache(*invocation, job.prefix);
    if (std::shared_ptr<CompilerInvocation> precompilation = cache.takeMiss()) {
      DialectAction precompile(std::make_unique<GeneratePCHAction>());
      (side == Side::Host ? Pass(job, hostCompiler) : Pass(job, host))
          .execute(precompilation, precompile);
      cache.makePrivate();
    }
    if (std::shared_ptr<CompilerInvocation> faster = cache.use()) {
      size_t earlier = diagnostics.mark();
      execute(faster, adapted);
      if (adapted.hasRun)
        return !diagnostics.hasErrors();
      diagnostics.forgetSince(earlier);
      cache.discard();
    }
  }
  execute(invocation, adapted);
  return !diagnostics.hasErrors();
}

} // namespace cucc::cudafe
