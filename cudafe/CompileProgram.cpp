#include "cudafe/CompileProgram.h"

#include "cudafe/frontend/Freestanding.h"
#include "cudafe/ir/Backend.h"
#include "cudafe/ir/Ptx.h"
#include "cudafe/support/RunIsolated.h"

#include <mutex>

namespace cucc::cudafe {

ProgramResult compileProgram(const Job &job) {
  static std::once_flag initialised;
  std::call_once(initialised, initialisePtxTarget);
  ProgramResult result;
  llvm::raw_string_ostream log(result.log);
  auto compilation = std::make_unique<Compilation>(job);
  llvm::Error crash = runIsolated([&] {
    const llvm::SmallString<0> ptx = compileToPtx(*compilation);
    if (!compilation->diagnostics.hasErrors())
      result.ptx = ptx.str();
    Diagnostics::print(&compilation->diagnostics, log);
    delete compilation.release();
  });
  if (crash) {
    // Clang's state cannot be trusted enough to free it, but its earlier errors help the user.
    if (const Compilation *abandoned = compilation.release())
      Diagnostics::print(&abandoned->diagnostics, log);
    log << job.input << ": error: " << llvm::toString(std::move(crash)) << "\n";
    result.ptx.reset();
  }
  return result;
}

bool precompilePrelude(Job job) {
  job.output = precompiledPreludePath(job);
  Compilation compilation(job);
  compilation.precompile();
  Diagnostics::print(&compilation.diagnostics);
  return !compilation.diagnostics.hasErrors();
}

} // namespace cucc::cudafe
