// How the runtime starts a thread of its own.
#pragma once

#include <functional>

namespace cucc::runtime {

/// The thread is never joined, and gets none of the signals that are sent to the process. Reports a
/// failure, and returns false.
bool startThread(const char *name, std::function<void()> body);

} // namespace cucc::runtime
