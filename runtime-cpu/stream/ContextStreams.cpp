#include "runtime-cpu/stream/ContextStreams.h"

#include "runtime-cpu/engine/Printf.h"
#include "runtime-cpu/memory/KernelHeap.h"
#include "runtime-cpu/stream/Stream.h"

#include <boost/range/algorithm_ext/erase.hpp>

namespace cucc::runtime {

ContextStreams::ContextStreams(Context &context)
    : legacy(std::make_shared<Stream>(context, Stream::Role::Legacy)),
      gate(Stream::createInternal(context)), deferredFrees(Stream::createInternal(context)) {}

BusyQueues::SyncPoints pendingWorkOf(const Context &context) {
  BusyQueues::SyncPoints points = BusyQueues::ends();
  boost::remove_erase_if(points,
                         [&](const SyncPoint &end) { return &end.queue->context != &context; });
  return points;
}

void drainContext(const Context &context) {
  requireMayWait();
  waitForAll(pendingWorkOf(context));
  flushDeviceOutput();
}

void synchronizeContext(const Context &context) {
  drainContext(context);
  context.requireUsable();
}

void setContextLimit(Context &context, cudaLimit which, size_t value) {
  require(static_cast<size_t>(which) < context.limits.size(), "the limit is unknown");
  require(which != cudaLimitStackSize || value <= 512 * kKiB,
          "a thread's stack may be at most 512 KiB");
  if (which == cudaLimitStackSize || which == cudaLimitMallocHeapSize)
    drainContext(context);
  if (which == cudaLimitMallocHeapSize && value != context.limit(which))
    require(!context.part<KernelHeap>().hasBeenUsed(),
            "the heap's size cannot change once a kernel has called malloc");
  context.limits[which] = value;
}

} // namespace cucc::runtime
