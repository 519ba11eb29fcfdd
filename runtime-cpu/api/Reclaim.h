// Retries a failed allocation after pools and graphs have released their cached memory.
#pragma once

#include "runtime-cpu/graph/GraphMemory.h"
#include "runtime-cpu/stream/Pool.h"

namespace cucc::runtime {

/// Calls `allocate()`. If it is refused for lack of memory, reclaims memory and calls it once more.
template <class Allocate> auto reclaimingMemory(Context &context, Allocate allocate) {
  try {
    return allocate();
  } catch (const Refusal &refusal) {
    if (refusal.code != cudaErrorMemoryAllocation)
      throw;
  }
  // Memory that the streams are about to free should count as free, so let them finish.
  BusyQueues::waitUnlessStuck(pendingWorkOf(context));
  Pool::trimAll();
  GraphMemory::trim(context.device);
  return allocate();
}

} // namespace cucc::runtime
