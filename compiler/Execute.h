// Carries out a plan.
#pragma once

#include "compiler/Plan.h"

namespace cucc::driver {

/// Returns the exit status. However it ends, no temporary file or unfinished output is left.
int execute(const Plan &plan, const CommandLine &commandLine);

} // namespace cucc::driver
