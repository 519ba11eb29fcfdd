#include "cudafe/CompileProgram.h"

#include "cudafe/frontend/Freestanding.h"
#include "cudafe/frontend/Preamble.h"
#include "cudafe/ir/Backend.h"
#include "cudafe/ir/Ptx.h"
#include "cudafe/support/RunIsolated.h"

#include <mutex>

namespace cucc::cudafe {
namespace {

/// Does `work` on a compilation of `job`, and prints its diagnostics. Returns false after a crash.
bool withCompilation(const Job &job, llvm::raw_ostream &log,
                     llvm::function_ref<void(Compilation &)> work) {
  static std::once_flag initialised;
  std::call_once(initialised, initialisePtxTarget);
  auto compilation = std::make_unique<Compilation>(job);
  llvm::Error crash = runIsolated([&] {
    work(*compilation);
    Diagnostics::print(&compilation->diagnostics, log);
    delete compilation.release();
  });
  if (!crash)
    return true;
  // Clang's state cannot be trusted enough to free it, but its earlier errors help the user.
  if (const Compilation *abandoned = compilation.release())
    Diagnostics::print(&abandoned->diagnostics, log);
  log << job.input << ": error: " << llvm::toString(std::move(crash)) << "\n";
  return false;
}

} // namespace

ProgramResult compileProgram(const Job &job) {
  ProgramResult result;
  llvm::raw_string_ostream log(result.log);
  if (job.program->preamble)
    log << job.program->preamble->log;
  if (!withCompilation(job, log, [&](Compilation &compilation) {
        const llvm::SmallString<0> ptx = compileToPtx(compilation);
        if (!compilation.diagnostics.hasErrors())
          result.ptx = ptx.str();
      }))
    result.ptx.reset();
  return result;
}

std::shared_ptr<const Preamble> precompilePreamble(const Job &job) {
  std::shared_ptr<Preamble> preamble;
  std::string log;
  llvm::raw_string_ostream stream(log);
  if (!withCompilation(job, stream,
                       [&](Compilation &compilation) { preamble = parsePreamble(compilation); }) ||
      !preamble)
    return nullptr;
  preamble->log = log;
  return preamble;
}

bool isCurrent(const Preamble &preamble) {
  return hashFiles(preamble.paths) == preamble.hashOfFiles;
}

bool precompilePrelude(Job job) {
  job.output = precompiledPreludePath(job);
  Compilation compilation(job);
  compilation.precompile();
  Diagnostics::print(&compilation.diagnostics);
  return !compilation.diagnostics.hasErrors();
}

} // namespace cucc::cudafe
