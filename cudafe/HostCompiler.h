// Asks the host compiler what cucc's host code must agree with.
#pragma once

#include "cudafe/Compile.h"

#include <llvm/Support/Error.h>

namespace cucc::cudafe {

struct HostCompiler {
  bool isClang = false;
  unsigned majorVersion = 0; ///< Its own, which for Clang is not __GNUC__.
  std::string gnuVersion;    ///< __GNUC__, its minor version and its patch level, with dots.
  /// Where it looks for system headers, in order.
  std::vector<std::string> includeDirectories;
};

/// Also lets the host compiler judge the job's host flags: an error here is its own message.
llvm::Expected<HostCompiler> queryHostCompiler(const Job &job);

} // namespace cucc::cudafe
