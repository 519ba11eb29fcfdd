// Asks the host compiler what cucc's host code must agree with.
#pragma once

#include "cudafe/support/Job.h"

#include <llvm/Support/Error.h>

namespace cucc::cudafe {

struct HostCompiler {
  bool isClang = false;
  unsigned majorVersion = 0; ///< For Clang, this is Clang's version and not __GNUC__.
  std::string gnuVersion;    ///< __GNUC__, its minor version and its patch level, with dots.
  /// Where it looks for system headers, in order.
  std::vector<std::string> includeDirectories;
};

/// Runs the host compiler with the job's host flags. If it rejects one, the error is its own
/// message.
llvm::Expected<HostCompiler> queryHostCompiler(const Job &job);

} // namespace cucc::cudafe
