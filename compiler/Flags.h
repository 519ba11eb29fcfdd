// Translates nvcc's options for each tool: the CUDA front end, the host compiler and the linker.
#pragma once

#include "compiler/CommandLine.h"
#include "cudafe/support/Job.h"

namespace cucc::driver {

bool reportsKernels(const CommandLine &commandLine);
bool keepsIntermediates(const CommandLine &commandLine);

/// The settings that every source of one command shares.
cudafe::Job makeCommonJob(const CommandLine &commandLine, const std::string &prefix);

/// The host compiler and its flags for one source, in the `language` of its -x option.
Strings hostCompileCommand(const CommandLine &commandLine, const cudafe::Job &job,
                           llvm::StringRef language);

/// The same for the C++ source that `job` writes.
Strings translatedCompileCommand(const cudafe::Job &job);

Strings linkCommand(const CommandLine &commandLine, const cudafe::Job &job, const Strings &inputs,
                    const std::string &output);

} // namespace cucc::driver
