#include "cudafe/frontend/Compilation.h"

#include "cudafe/dialect/Dialect.h"
#include "cudafe/dialect/HostDialect.h"
#include "cudafe/frontend/Freestanding.h"
#include "cudafe/frontend/HostMacros.h"
#include "cudafe/frontend/Preamble.h"
#include "cudafe/frontend/PreludeCache.h"

#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/Utils.h>

using namespace clang;

namespace cucc::cudafe {
namespace {

/// Adapts Clang to nvcc's dialect, and then runs another action.
class DialectAction : public WrapperFrontendAction {
public:
  using WrapperFrontendAction::WrapperFrontendAction;

  bool BeginInvocation(CompilerInstance &compiler) override {
    if (compiler.getLangOpts().CUDAIsDevice)
      dialect::matchHostLayout(compiler.getTarget(), *compiler.getAuxTarget());
    dialect::selectWarnings(compiler.getDiagnostics(), compiler.getLangOpts().CUDAIsDevice);
    return WrapperFrontendAction::BeginInvocation(compiler);
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler,
                                                 StringRef input) override {
    std::unique_ptr<ASTConsumer> consumer =
        WrapperFrontendAction::CreateASTConsumer(compiler, input);
    if (!consumer)
      return nullptr;
    if (compiler.getFrontendOpts().SkipFunctionBodies)
      consumer = chain(dialect::createDeviceBodySkipper(), std::move(consumer));
    return chain(dialect::createLambdaWatcher(), std::move(consumer));
  }

  void ExecuteAction() override {
    CompilerInstance &compiler = getCompilerInstance();
    if (!usesPreprocessorOnly()) {
      compiler.createSema(getTranslationUnitKind(), /*CompletionConsumer=*/nullptr);
      dialect::adapt(compiler.getSema());
      if (const auto &program = dialect::Session::current().job.program;
          program && program->preamble)
        restoreSession(*program->preamble, compiler);
    }
    hasRun = true;
    WrapperFrontendAction::ExecuteAction();
  }

  /// Stays false if Clang stops before it reads the input, as when it refuses a precompiled header.
  bool hasRun = false;
};

struct ParseAction : ASTFrontendAction {
  ParseAction(Compilation::ConsumerFactory makeConsumer, llvm::function_ref<void()> finish)
      : makeConsumer(makeConsumer), finish(finish) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &, StringRef) override {
    return makeConsumer();
  }

  void ExecuteAction() override {
    ASTFrontendAction::ExecuteAction();
    finish();
  }

  Compilation::ConsumerFactory makeConsumer;
  llvm::function_ref<void()> finish;
};

/// Precompiles NVRTC's prelude.
struct PrecompileAction : GeneratePCHAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &compiler,
                                                 StringRef input) override {
    std::unique_ptr<ASTConsumer> writer = GeneratePCHAction::CreateASTConsumer(compiler, input);
    return writer ? chain(createPrecompilationFinisher(), std::move(writer)) : nullptr;
  }
};

struct PreprocessAction : PreprocessorFrontendAction {
  explicit PreprocessAction(std::string &text) : stream(text) {}

  void ExecuteAction() override {
    PreprocessorOutputOptions &options = getCompilerInstance().getPreprocessorOutputOpts();
    const std::vector<std::string> &hostFlags = dialect::Session::current().job.hostFlags;
    options.ShowCPP = !llvm::is_contained(hostFlags, "-dM");
    DoPrintPreprocessedInput(getCompilerInstance().getPreprocessor(), &stream, options);
  }

  llvm::raw_string_ostream stream;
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

Compilation::Compilation(const Job &job, const HostCompiler &hostCompiler)
    : job(job), hostCompiler(hostCompiler), side(Side::Host),
      hostInvocation(createInvocation(job, hostCompiler, side, diagnostics)) {}

Compilation::Compilation(const Job &job, const Compilation &host)
    : job(job), hostCompiler(host.hostCompiler), side(Side::Device),
      hostInvocation(host.hostInvocation) {}

Compilation::Compilation(const Job &job)
    : job(job), hostCompiler(absentHostCompiler()), side(Side::Device) {}

std::shared_ptr<CompilerInvocation> Compilation::makeInvocation() {
  if (job.program)
    return createInvocation(job, hostCompiler, side, diagnostics);
  if (!hostInvocation)
    return nullptr;
  if (side == Side::Host)
    return std::make_shared<CompilerInvocation>(*hostInvocation);
  std::shared_ptr<CompilerInvocation> device =
      createInvocation(job, hostCompiler, side, diagnostics);
  if (device)
    predefineHostMacros(*device, *hostInvocation);
  return device;
}

void Compilation::execute(std::shared_ptr<CompilerInvocation> invocation, FrontendAction &action) {
  const bool isGccOnX86 =
      !hostCompiler.isClang && llvm::Triple(invocation->getTargetOpts().Triple).isX86();
  dialect::Session session(job, /*reversesArguments=*/isGccOnX86);
  if (!hostCompiler.isClang)
    session.gcc = {hostCompiler.majorVersion, hostCompiler.libraryDirectories};
  compiler = std::make_unique<CompilerInstance>(std::move(invocation));
  diagnostics.attach(*compiler);
  compiler->createVirtualFileSystem(job.program ? mountPrefix(job)
                                                : llvm::vfs::getRealFileSystem());
  compiler->createDiagnostics(&diagnostics, /*ShouldOwnClient=*/false);
  compiler->setVerboseOutputStream(std::make_unique<llvm::raw_null_ostream>());
  dependencies = {{job.input}};
  compiler->addDependencyCollector(std::make_shared<DependencyRecorder>(dependencies));
  compiler->ExecuteAction(action);
}

void Compilation::run(std::unique_ptr<FrontendAction> action) {
  std::shared_ptr<CompilerInvocation> invocation = makeInvocation();
  if (!invocation)
    return;
  DialectAction adapted(std::move(action));
  // Diagnostics caused by the prelude cache are discarded, because they are not the user's fault.
  // If there is a real problem, the uncached run at the end reports it.
  const size_t earlier = diagnostics.mark();
  const auto precompile = [&](std::shared_ptr<CompilerInvocation> options) {
    DialectAction generate(std::make_unique<GeneratePCHAction>());
    execute(std::move(options), generate);
    diagnostics.forgetSince(earlier);
  };
  const auto compile = [&](std::shared_ptr<CompilerInvocation> options) {
    execute(std::move(options), adapted);
    if (!adapted.hasRun)
      diagnostics.forgetSince(earlier);
    return adapted.hasRun;
  };
  if (job.product != Product::Object ||
      !compileWithCachedPrelude(*invocation, job.prefix, precompile, compile))
    execute(invocation, adapted);
}

void Compilation::parse(ConsumerFactory makeConsumer,
                        llvm::function_ref<void(ASTContext &)> finish) {
  const auto finishIfValid = [&] {
    if (!diagnostics.hasErrors())
      finish(compiler->getASTContext());
  };
  run(std::make_unique<ParseAction>(makeConsumer, finishIfValid));
}

void Compilation::precompile() { run(std::make_unique<PrecompileAction>()); }

std::string Compilation::preprocess() {
  std::string text;
  run(std::make_unique<PreprocessAction>(text));
  return text;
}

} // namespace cucc::cudafe
