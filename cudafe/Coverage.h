// --coverage for both sides of a unit, in the files that the host compiler would write.
#pragma once

#include "codegen/ir/CountArcs.h"
#include "cudafe/HostCompiler.h"

namespace cucc::cudafe {

/// Whether a host flag asks for coverage.
bool asksForCoverage(llvm::StringRef flag);
/// Whether the job asks for it, and its host compiler's format can be written.
bool hasCoverage(const Job &job, const HostCompiler &hostCompiler);

class Coverage {
public:
  Coverage(const Job &job, const HostCompiler &hostCompiler)
      : job(job), hostCompiler(hostCompiler) {}

  // These two come before any optimisation, and may run side by side.
  void countHostCode(llvm::Module &module);
  void countDeviceCode(llvm::Module &module);
  /// Once both sides are in `module`. Writes the notes beside the object.
  llvm::Error finish(llvm::Module &module);

private:
  const Job &job;
  const HostCompiler &hostCompiler;
  const bool isOn = hasCoverage(job, hostCompiler);
  codegen::CountedModule host, device;
};

} // namespace cucc::cudafe
