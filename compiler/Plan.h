// What one command will do, decided in full before any file is written.
#pragma once

#include "compiler/CommandLine.h"

#include <functional>

namespace cucc::driver {

struct Step {
  /// The program to run, or with `work` only a description of it for -v.
  Strings command;
  /// Prints its own diagnostics, and returns whether it succeeded.
  std::function<bool()> work;
  /// Deleted if the step fails or is interrupted.
  Strings outputs;
};

struct Plan {
  /// The steps of one stage are independent of each other.
  std::vector<std::vector<Step>> stages;
  unsigned parallelSteps = 1;
  /// Made before the first stage, unless empty.
  std::string temporaryDirectory;
  /// Deleted after the last stage, as that directory is.
  Strings temporaryFiles;
  /// The command of -run, which replaces this process in the end.
  Strings program;
};

/// Exits if the inputs do not suit the options.
Plan makePlan(const CommandLine &commandLine, const std::string &prefix);

} // namespace cucc::driver
