// One of Clang's two readings of a CUDA file, in nvcc's dialect.
#pragma once

#include "cudafe/Diagnostics.h"
#include "cudafe/Invocation.h"

#include <clang/Frontend/FrontendAction.h>

namespace cucc::cudafe {

class Pass {
public:
  Pass(const Job &job, const HostCompiler &hostCompiler, Side side)
      : job(job), hostCompiler(hostCompiler), side(side), diagnostics(job) {}

  /// Runs `action` on the input, on this thread. Returns false if there was an error.
  bool run(std::unique_ptr<clang::FrontendAction> action);

  const Job &job;
  const HostCompiler &hostCompiler;
  const Side side;
  Diagnostics diagnostics;
  std::vector<Dependency> dependencies;
  /// After run(), it still has the options and the diagnostics engine.
  std::unique_ptr<clang::CompilerInstance> compiler;

private:
  void execute(std::shared_ptr<clang::CompilerInvocation> invocation,
               clang::FrontendAction &action);
};

} // namespace cucc::cudafe
