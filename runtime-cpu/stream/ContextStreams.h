// The streams that every context has, and the operations that wait for all of a context's work.
#pragma once

#include "runtime-cpu/schedule/BusyQueues.h"

namespace cucc::runtime {

class Stream;

struct ContextStreams {
  static constexpr auto kSlot = Context::kStreamsSlot;
  static ContextStreams &of(Context &context) { return context.part<ContextStreams>(); }
  explicit ContextStreams(Context &context);

  const std::shared_ptr<Stream> legacy;
  /// Holds the waits of cuCtxWaitEvent. Once it has been used, all other streams wait for it.
  const std::shared_ptr<Stream> gate;
  std::atomic<bool> hasUsedGate = false;
  /// Frees stream-ordered memory for cudaFree, once the other streams have finished with it.
  const std::shared_ptr<Stream> deferredFrees;
  /// The number of blocking streams other than the legacy stream.
  std::atomic<unsigned> blockingCount = 0;
};

/// Returns a sync point at the end of each of the context's queues that has pending work.
BusyQueues::SyncPoints pendingWorkOf(const Context &context);
/// Waits for the work submitted so far, without checking for errors.
void drainContext(const Context &context);
/// Waits for the work submitted so far, and then refuses if the context has failed.
void synchronizeContext(const Context &context);
void setContextLimit(Context &context, cudaLimit which, size_t value);

} // namespace cucc::runtime
