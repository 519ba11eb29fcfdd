// One of Clang's two readings of a CUDA file, in nvcc's dialect.
#pragma once

#include "cudafe/Diagnostics.h"
#include "cudafe/Invocation.h"

#include <clang/Frontend/FrontendAction.h>

#include <mutex>

namespace cucc::cudafe {

class Pass {
public:
  /// The host pass.
  Pass(const Job &job, const HostCompiler &hostCompiler)
      : job(job), hostCompiler(hostCompiler), side(Side::Host), diagnostics(job), host(*this) {}
  /// A device pass. `host` need not run.
  Pass(const Job &job, Pass &host)
      : job(job), hostCompiler(host.hostCompiler), side(Side::Device), diagnostics(job),
        host(host) {}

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
  /// Null if there was an error.
  std::shared_ptr<clang::CompilerInvocation> prepare();
  void execute(std::shared_ptr<clang::CompilerInvocation> invocation,
               clang::FrontendAction &action);

  Pass &host;
  /// In the host pass: its options, which whichever pass needs them first works out.
  std::shared_ptr<const clang::CompilerInvocation> hostInvocation;
  std::once_flag hostInvocationMade;
};

} // namespace cucc::cudafe
