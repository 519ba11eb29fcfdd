// --coverage for both sides of a unit, in the files that the host compiler would write.
#pragma once

#include "codegen/CountArcs.h"
#include "cudafe/frontend/Invocation.h"

namespace cucc::cudafe {

class Coverage {
public:
  Coverage(const Job &job, const HostCompiler &hostCompiler)
      : job(job), hostCompiler(hostCompiler) {}

  // Call these two before any optimisation. They may run on two threads.
  void countHostCode(llvm::Module &module);
  void countDeviceCode(llvm::Module &module);
  /// Call when both sides are in `module`. It writes the .gcno file beside the object.
  llvm::Error finish(llvm::Module &module);

private:
  const Job &job;
  const HostCompiler &hostCompiler;
  const bool isOn = hasCoverage(job, hostCompiler);
  codegen::CountedModule host, device;
};

} // namespace cucc::cudafe
