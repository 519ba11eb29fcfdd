// The driver API's stream memory operations, which wait for a word to have a value, or write one.
#pragma once

#include "cuda.h"
#include "runtime-cpu/device/Context.h"

#include <span>
#include <vector>

namespace cucc::runtime {

struct StreamOperations {
  /// Refuses an operation that is unknown, or whose word the device cannot reach.
  explicit StreamOperations(std::span<const CUstreamBatchMemOpParams> operations);
  /// Performs the operations in order. A wait ends early if `context` fails.
  void run(const Context &context) const;

  std::vector<CUstreamBatchMemOpParams> list;
};

} // namespace cucc::runtime
