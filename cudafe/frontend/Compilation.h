// Runs Clang on the input for one side, in nvcc's dialect. A job has a host compilation and a
// device compilation, which may run on two threads.
#pragma once

#include "cudafe/frontend/Diagnostics.h"
#include "cudafe/frontend/Invocation.h"

#include <clang/Frontend/FrontendAction.h>

namespace cucc::cudafe {

class Compilation {
public:
  /// Makes the host compilation, and reports the problems in the job's host flags.
  Compilation(const Job &job, const HostCompiler &hostCompiler);
  /// Makes a device compilation, which takes its predefined macros from `host`. The host
  /// compilation does not have to run.
  Compilation(const Job &job, const Compilation &host);
  /// Makes the only compilation of an NVRTC program.
  explicit Compilation(const Job &job);

  using ConsumerFactory = llvm::function_ref<std::unique_ptr<clang::ASTConsumer>()>;
  /// Parses the input on this thread, into the consumer that `makeConsumer` returns. If there is no
  /// error, it then calls `finish`, while the consumer and the syntax tree still exist.
  void parse(ConsumerFactory makeConsumer, llvm::function_ref<void(clang::ASTContext &)> finish);

  /// Writes the precompiled prelude of NVRTC programs to the job's output.
  void precompile();

  /// Preprocesses the input on this thread, and returns the text.
  std::string preprocess();

  /// Runs `action` in the dialect, with the precompiled prelude if there is one.
  void run(std::unique_ptr<clang::FrontendAction> action);

  const Job &job;
  const HostCompiler &hostCompiler;
  const Side side;
  Diagnostics diagnostics{job};
  std::vector<Dependency> dependencies;
  /// Set once Clang starts. The back end takes its options and its diagnostics engine from here.
  std::unique_ptr<clang::CompilerInstance> compiler;

private:
  /// Returns Clang's options for this side, or null if they have an error.
  std::shared_ptr<clang::CompilerInvocation> makeInvocation();
  /// Runs Clang once.
  void execute(std::shared_ptr<clang::CompilerInvocation> invocation,
               clang::FrontendAction &action);

  /// The host's options, which both sides need. Null if they have an error.
  const std::shared_ptr<const clang::CompilerInvocation> hostInvocation;
};

} // namespace cucc::cudafe
