// Compiles a program that is in memory, with the cucc command that lies beside this library.
#pragma once

#include "compiler/nvrtc/Options.h"

#include <map>
#include <optional>

namespace cucc::nvrtc {

struct Sources {
  std::string name, text;
  std::map<std::string, std::string> headers; ///< By name.
  std::vector<std::string> nameExpressions;
};

struct BuildResult {
  std::optional<std::string> ptx; ///< Absent if the compilation failed.
  std::string log;
  std::map<std::string, std::string> loweredNames; ///< By expression.
};

/// Throws std::exception if a file cannot be written or the compiler cannot be started.
BuildResult build(const Sources &sources, const Options &options);

} // namespace cucc::nvrtc
