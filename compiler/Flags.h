// Translates nvcc's options for each tool: the CUDA front end, the host compiler and the linker.
#pragma once

#include "compiler/CommandLine.h"
#include "cudafe/support/Job.h"

namespace cucc::driver {

bool reportsKernels(const CommandLine &commandLine);
bool keepsIntermediates(const CommandLine &commandLine);

/// Returns the settings that every source of one command shares.
cudafe::Job makeCommonJob(const CommandLine &commandLine, const std::string &prefix);

/// Returns the host compiler and its flags for one source. `language` is the value of GCC's -x.
Strings hostCompileCommand(const CommandLine &commandLine, const cudafe::Job &job,
                           llvm::StringRef language);

/// Returns the host compiler and its flags for the C++ source that `job` writes.
Strings translatedCompileCommand(const CommandLine &commandLine, cudafe::Job job);

Strings linkCommand(const CommandLine &commandLine, const cudafe::Job &job, const Strings &inputs,
                    const std::string &output);

} // namespace cucc::driver
