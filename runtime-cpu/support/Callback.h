// The runtime calls the program back for host functions and signal handlers. Such code holds up a
// stream or a kernel, so if it waited for the device it could be waiting for itself.
#pragma once

#include "runtime-cpu/support/Error.h"

#include <utility>

namespace cucc::runtime {

/// Marks a scope in which this thread runs a host function or signal handler. It is
/// async-signal-safe.
class InCallback {
public:
  InCallback() = default;
  InCallback(const InCallback &) = delete;
  ~InCallback() { active = wasActive; }

  static bool isActive() { return active; }

private:
  [[gnu::tls_model("initial-exec")]] static inline thread_local bool active = false;
  const bool wasActive = std::exchange(active, true);
};

inline void requireMayWait() {
  require(
      !InCallback::isActive(), cudaErrorNotPermitted,
      "a host function, or a signal handler that interrupts a kernel, may not wait for the device");
}

} // namespace cucc::runtime
