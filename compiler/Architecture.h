// Turns -arch, -code and -gencode into the one architecture that cucc compiles for.
#pragma once

#include "compiler/CommandLine.h"

namespace cucc::driver {

/// Returns __CUDA_ARCH__: the highest that was requested, clamped to those that cucc supports.
unsigned chooseArchitecture(const CommandLine &commandLine);

/// Prints --list-gpu-arch and --list-gpu-code.
void listArchitectures(const CommandLine &commandLine, llvm::raw_ostream &out);

} // namespace cucc::driver
