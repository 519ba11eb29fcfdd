// Compiles a program that is in memory.
#pragma once

#include "compiler/nvrtc/Options.h"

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

BuildResult build(const Sources &sources, const Options &options);

/// Writes the precompiled preludes into the prefix. Returns false after printing an error.
bool precompilePreludes();

} // namespace cucc::nvrtc
