// How much of the machine this process may use.
#pragma once

#include <sched.h>
#include <string>

namespace cucc::runtime {

/// Returns the processors that the process as a whole may use. Pinning one thread does not shrink
/// this set.
const cpu_set_t &processAffinity();

/// The lowest limits of this process's control groups and of their ancestors, in cgroup v1 or v2.
struct ControlGroupLimits {
  /// `root` is the directory that contains proc/ and sys/.
  explicit ControlGroupLimits(const std::string &root = "/");

  double cores, memoryBytes; ///< Infinite if there is no limit.
};

} // namespace cucc::runtime
