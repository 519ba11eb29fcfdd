// Resets a context. This lies above all the layers whose objects a context owns, so that one
// function can list them in the order in which they are freed.
#pragma once

#include "runtime-cpu/device/Context.h"

namespace cucc::runtime {

/// Waits for the context's work, frees all that it owns, and leaves it inactive.
void resetContext(Context &context);

} // namespace cucc::runtime
