// Starts the runtime's own threads, and checks whether a thread of the program can run device work.
#pragma once

#include <functional>

namespace cucc::runtime {

/// Starts a thread that is never joined, and gets none of the signals that are sent to the process.
/// Its stack, affinity and floating-point mode do not depend on the caller's. On failure, it prints
/// a message and returns false.
bool startThread(const char *name, std::function<void()> body);

/// Whether this thread's stack is large enough for the runtime and the libraries to work on.
bool hasStackForDeviceWork();

} // namespace cucc::runtime
