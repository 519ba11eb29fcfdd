// Translates NVRTC's options into the command's.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace cucc::nvrtc {

struct Options {
  std::vector<std::string> arguments;
  std::string preamble; ///< Source that goes before the program's.
  bool searchesBesideSource = true;
  bool wantsCubin = false;
  std::string error; ///< Not empty if an option is invalid.
};

Options readOptions(std::span<const char *const> words);

} // namespace cucc::nvrtc
