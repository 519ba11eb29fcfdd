// Turns -arch, -code and -gencode into the one architecture that cucc compiles for.
#pragma once

#include "compiler/CommandLine.h"

namespace cucc::driver {

/// The value of __CUDA_ARCH__: the highest requested, within what the CPU device presents.
unsigned chooseArchitecture(const CommandLine &commandLine);

/// Prints --list-gpu-arch and --list-gpu-code.
void listArchitectures(const CommandLine &commandLine, llvm::raw_ostream &out);

} // namespace cucc::driver
