// Decides which files and libraries see a unit's kernels and device variables. On the host side, a
// *stub* stands for each kernel and a *shadow* for each variable.
#pragma once

#include "cudafe/support/Job.h"

#include <clang/CodeGen/ModuleBuilder.h>

namespace cucc::cudafe {

/// Gives the stubs and shadows in the host side's IR the linkage and visibility that nvcc does.
void setHostLinkage(clang::CodeGenerator &generator, const Job &job);

/// Exports the static kernels and variables in the device side's IR, for PTX.
void exposeStatics(clang::CodeGenerator &generator);

/// Makes the static kernels and variables in the device side's IR internal, for relocatable code.
void internaliseDeviceEntities(clang::CodeGenerator &generator);

/// Makes a shared object use its own device functions and variables, even if others define them.
void protectDeviceSymbols(llvm::Module &linked);

} // namespace cucc::cudafe
