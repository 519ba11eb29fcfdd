// Reads NVRTC's options.
#pragma once

#include "cudafe/support/Job.h"

#include <span>

namespace cucc::nvrtc {

struct Options {
  cudafe::Job job;      ///< Its program has no text or headers yet.
  std::string preamble; ///< Source that goes before the program's.
  bool wantsCubin = false, wantsLtoIr = false;
  bool isValid = true;
  std::string log; ///< The warnings about the options, or the error.
};

Options readOptions(std::span<const char *const> words);

} // namespace cucc::nvrtc
