// Carries out a plan.
#pragma once

#include "compiler/Plan.h"

namespace cucc::driver {

/// Runs `plan` and returns the exit status. No temporary file or unfinished output is left behind,
/// even after a failure or an interrupt.
int execute(const Plan &plan, const CommandLine &commandLine);

} // namespace cucc::driver
