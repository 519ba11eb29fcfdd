// The description of a kernel, gathered from several records in its object file.
#pragma once

#include "cucc/abi/launch_rules.h"

namespace cucc::runtime {

using KernelEntry = void (*)(const void *parameters);

struct KernelInfo {
  const abi::Module &unit;
  const abi::Kernel &kernel;
  /// A bit for each 8 bytes of the parameters that the kernel may use as an address.
  uint64_t addressWords = 0;
  abi::LaunchRules rules{};
  abi::WorkEstimate estimateWork = nullptr;
};

} // namespace cucc::runtime
