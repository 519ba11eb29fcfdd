// What one command will do, decided in full before any file is written.
#pragma once

#include "compiler/CommandLine.h"

#include <functional>

namespace cucc::driver {

struct Step {
  /// The program to run and its arguments. If there is `work`, this only describes it for -v.
  Strings command;
  /// What cucc does itself. It prints its own diagnostics, and returns whether it succeeded.
  std::function<bool()> work;
  /// Deleted if the step fails or is interrupted.
  Strings outputs;
};

struct Plan {
  /// The steps of one stage are independent of each other.
  std::vector<std::vector<Step>> stages;
  unsigned parallelSteps = 1;
  /// Unless this is empty, it is made before the first stage and deleted after the last.
  std::string temporaryDirectory;
  /// These lie outside that directory, and are also deleted after the last stage.
  Strings temporaryFiles;
  /// The command of -run, which replaces this process after the last stage.
  Strings program;
};

/// Exits if the inputs do not suit the options.
Plan makePlan(const CommandLine &commandLine, const std::string &prefix);

} // namespace cucc::driver
