// Reads NVRTC's options.
#pragma once

#include "cudafe/support/Job.h"

#include <span>

namespace cucc::nvrtc {

struct Options {
  cudafe::Job job;                ///< Its program has no text or headers yet.
  std::vector<std::string> words; ///< As they were given.
  std::string directives;         ///< Source that goes before the program's.
  /// Whether the directives may change what our headers declare.
  bool configuresHeaders = false;
  bool wantsPrecompiledHeaders = false;
  bool wantsCubin = false, wantsLtoIr = false;
  bool isValid = true;
  std::string log; ///< The warnings about the options, or the error.
};

Options readOptions(std::span<const char *const> words);

} // namespace cucc::nvrtc
