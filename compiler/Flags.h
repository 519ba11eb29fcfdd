// Translates nvcc's options for each tool: the CUDA front end, the host compiler and the linker.
#pragma once

#include "compiler/CommandLine.h"
#include "cudafe/support/Job.h"

namespace cucc::driver {

bool reportsKernels(const CommandLine &commandLine);
bool keepsIntermediates(const CommandLine &commandLine);

/// Returns the settings that every source of one command shares.
cudafe::Job makeCommonJob(const CommandLine &commandLine, const std::string &prefix);

/// Returns the include directories of NVIDIA's that the command names, and that no tool is given.
Strings droppedIncludeDirectories(const CommandLine &commandLine);

/// Returns a command that does what `job` does, apart from --keep and the Make rule. sccache runs
/// it in place of the step, so it is spelled such that it also parses as GCC's.
Strings frontEndCommand(const CommandLine &commandLine, const cudafe::Job &job);

/// Returns the host compiler and its flags for one source. `language` is the value of GCC's -x.
Strings hostCompileCommand(const CommandLine &commandLine, const cudafe::Job &job,
                           llvm::StringRef language);

/// Returns the host compiler and its flags for the C++ source that `job` writes.
Strings translatedCompileCommand(const CommandLine &commandLine, cudafe::Job job);

Strings linkCommand(const CommandLine &commandLine, const cudafe::Job &job, const Strings &inputs,
                    const std::string &output);

} // namespace cucc::driver
