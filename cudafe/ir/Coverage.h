// Implements --coverage for both sides of a unit, using the same files as the host compiler would.
#pragma once

#include "codegen/CountArcs.h"
#include "cudafe/frontend/HostFlags.h"

namespace cucc::cudafe {

class Coverage {
public:
  Coverage(const Job &job, const HostCompiler &hostCompiler)
      : job(job), hostCompiler(hostCompiler) {}

  // These two add the counters, and must be called before any optimisation. They may run in
  // parallel.
  void countHostCode(llvm::Module &module);
  void countDeviceCode(llvm::Module &module);
  /// Registers the counters with gcov, and writes the .gcno file beside the object. Both sides must
  /// already be linked into `module`.
  llvm::Error finish(llvm::Module &module);

private:
  const Job &job;
  const HostCompiler &hostCompiler;
  const bool isOn = hasCoverage(job, hostCompiler);
  codegen::CountedModule host, device;
};

} // namespace cucc::cudafe
