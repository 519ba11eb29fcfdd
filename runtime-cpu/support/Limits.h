// How much of the machine this process may use.
#pragma once

#include <sched.h>
#include <string>

namespace cucc::runtime {

/// The processors of the process as a whole. Pinning one of its threads does not narrow them.
const cpu_set_t &processAffinity();

/// The lowest limits of this process's control groups and of those above them, in cgroup v1 or v2.
struct ControlGroupLimits {
  /// `root` leads to proc/ and sys/.
  explicit ControlGroupLimits(const std::string &root = "/");

  double cores, memoryBytes; ///< Infinite if there is no limit.
};

} // namespace cucc::runtime
