// Resets a context. This file sits above every layer whose objects a context owns, so that a single
// function can free those objects in the right order.
#pragma once

#include "runtime-cpu/device/Context.h"

namespace cucc::runtime {

/// Waits for the context's work, frees all that it owns, and leaves it inactive.
void resetContext(Context &context);

} // namespace cucc::runtime
