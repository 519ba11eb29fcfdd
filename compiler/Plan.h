// Plans the steps of one cucc command. The whole plan is made before any file is written.
#pragma once

#include "compiler/CommandLine.h"

#include <functional>

namespace cucc::driver {

struct Step {
  /// The program to run and its arguments. If `work` is set, the command is only printed.
  Strings command;
  /// The work of a step that needs no other program. The function prints its own diagnostics, and
  /// returns whether it succeeded.
  std::function<bool()> work;
  /// The files to delete if the step fails or is interrupted.
  Strings outputs;
};

struct Plan {
  /// The steps of one stage are independent of each other.
  std::vector<std::vector<Step>> stages;
  unsigned parallelSteps = 1;
  /// A directory to create before the first stage and delete after the last. Empty if none is
  /// needed.
  std::string temporaryDirectory;
  /// Files outside `temporaryDirectory` that are also deleted after the last stage.
  Strings temporaryFiles;
  /// The command of -run, which replaces this process after the last stage.
  Strings program;
};

/// Returns the plan for `commandLine`. Exits if the input files are invalid for the options.
Plan makePlan(const CommandLine &commandLine, const std::string &prefix);

} // namespace cucc::driver
