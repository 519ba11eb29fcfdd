// A stream's own operations on memory: it waits for a word to have a value, or writes one.
#pragma once

#include "cuda.h"

#include <span>
#include <vector>

namespace cucc::runtime {

class Context;

struct StreamOperations {
  /// Refuses an operation that is unknown, or whose word the device cannot reach.
  explicit StreamOperations(std::span<const CUstreamBatchMemOpParams> operations);
  /// May block, until `context` fails.
  void run(const Context &context) const;

  std::vector<CUstreamBatchMemOpParams> list;
};

} // namespace cucc::runtime
