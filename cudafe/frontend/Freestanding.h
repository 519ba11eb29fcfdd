// Clang's options for an NVRTC program, which is in memory and needs nothing but the prefix.
#pragma once

#include "cudafe/frontend/HostCompiler.h"

#include <clang/Frontend/CompilerInvocation.h>

namespace cucc::cudafe {

/// Stands for the host compiler that a program does not have.
const HostCompiler &absentHostCompiler();

/// Returns the real file system, in which the program's prefix also appears at the job's, and
/// its preamble as a file.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> mountPrefix(const Job &job);

/// Returns the file that holds the precompiled prelude for the job's standard, architecture and
/// first header. Only the common ones exist.
std::string precompiledPreludePath(const Job &job);

/// Changes the device side's `invocation` to read the job's program. If the job names an output,
/// the invocation is for precompiling the prelude into it.
void makeFreestanding(clang::CompilerInvocation &invocation, const Job &job);

} // namespace cucc::cudafe
