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

/// Precompiles the job's program, so that others can continue it. Returns null if that cannot be
/// done. Those programs must have the same options, headers in memory and working directory.
std::shared_ptr<const Preamble> precompilePreamble(const Job &job);
/// Whether the files on disk are still as `preamble` found them.
bool isCurrent(const Preamble &preamble);

/// Writes into the prefix the precompiled prelude that programs with the standard, architecture and
/// first header of `job` then use. Returns false after printing an error.
bool precompilePrelude(Job job);

} // namespace cucc::cudafe
