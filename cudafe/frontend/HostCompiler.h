// Queries the host compiler for its version and include directories, which cucc's host code must
// match.
#pragma once

#include "cudafe/support/Job.h"

#include <llvm/Support/Error.h>

namespace cucc::cudafe {

struct HostCompiler {
  bool isClang = false;
  unsigned majorVersion = 0; ///< For Clang, this is Clang's version and not __GNUC__.
  std::string gnuVersion;    ///< __GNUC__, its minor version and its patch level, with dots.
  /// The directories that it searches for system headers, in order.
  std::vector<std::string> includeDirectories;
  std::vector<std::string> libraryDirectories; ///< Those of them that hold the C++ library.
  /// The macros that tell which compiler it is or that only GCC predefines, as NAME=VALUE.
  std::vector<std::string> ownMacros;
};

/// Runs the host compiler with the job's host flags. If it rejects a flag, the error quotes its
/// message.
llvm::Expected<HostCompiler> queryHostCompiler(const Job &job);

} // namespace cucc::cudafe
