// Before an allocation fails, pools and graphs give back the memory that they merely keep.
#pragma once

#include "runtime-cpu/graph/GraphMemory.h"
#include "runtime-cpu/stream/Pool.h"

namespace cucc::runtime {

/// Calls `allocate()`, and once more if that is refused for lack of memory.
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
