// Finds the source lines of a stack trace. The JIT's process reads the debug information.
#pragma once

#include "runtime-cpu/support/Trace.h"

namespace cucc::runtime {

/// Leaves out the frames of the runtime and of its headers, and the frames above main.
SourceLocations locate(const Trace &trace);

} // namespace cucc::runtime
