// Compiles an NVRTC program in the calling process. Several threads may do so at once.
#pragma once

#include "cudafe/support/Job.h"

namespace cucc::cudafe {

struct ProgramResult {
  std::optional<std::string> ptx; ///< Absent after an error.
  std::string log;
};

/// Compiles the job's program to PTX. It writes no file, and frees all that it allocates.
ProgramResult compileProgram(const Job &job);

/// Writes into the prefix the precompiled prelude that programs with the standard and architecture
/// of `job` then use. Returns false after printing an error.
bool precompilePrelude(Job job);

} // namespace cucc::cudafe
