// A stream is a queue with CUDA's rules added: the implicit order around the legacy default stream,
// sticky errors, host functions and CUDA_LAUNCH_BLOCKING.
#pragma once

#include "runtime-cpu/device/Caller.h"
#include "runtime-cpu/device/Observer.h"
#include "runtime-cpu/stream/ContextStreams.h"
#include "runtime-cpu/support/Callback.h"

#include <functional>
#include <map>

namespace cucc::runtime {

/// A point in a graph that is being captured: the nodes that the next node will follow.
struct CapturePoint {
  std::atomic<uint64_t> id = 0; ///< Names the capture. It is 0 outside any.
  std::vector<cudaGraphNode_t> dependencies;
};

class Stream : public Queue {
public:
  enum class Role { Legacy, PerThread, Created };

  Stream(Context &context, Role role, unsigned flags = cudaStreamDefault, int priority = 0);
  ~Stream();

  /// Makes a stream for the runtime's own use, which is ordered with no other.
  static std::shared_ptr<Stream> createInternal(Context &context);
  /// Also takes the null stream and the other special handles.
  static Stream &resolve(StreamHandle named);
  /// Tells the observer of memory when an allocation or a free in `stream`, if any, takes effect.
  static StreamOrder orderOf(Stream *stream);

  /// Pushes the implicit waits that the next command needs, and returns the queue to push it to.
  Queue &ordered() {
    const ContextStreams &siblings = ContextStreams::of(context);
    if (siblings.blockingCount.load(std::memory_order_relaxed) && isBlocking)
      orderWithLegacyStream();
    if (siblings.hasUsedGate.load(std::memory_order_relaxed)) [[unlikely]]
      pushWait(siblings.gate->syncPoint());
    return *this;
  }
  /// Pushes `function(status)`, which runs even if the context has failed.
  void pushHostFunction(std::function<void(cudaError_t)> function);
  /// Calls `function` as a host function of the program's, on this thread.
  static void runHostFunction(const std::function<void()> &function);
  /// Under CUDA_LAUNCH_BLOCKING, waits for what has just been launched and checks for errors.
  void finishLaunch() {
    if (blocksLaunches && !InCallback::isActive()) [[unlikely]]
      finish(end());
  }

  /// For the legacy stream, these two also cover the blocking streams.
  bool isDone();
  void synchronize();
  /// Waits for one command, and checks for errors.
  void finish(Position position);

  const Role role;
  const unsigned flags;
  std::map<cudaLaunchAttributeID, cudaLaunchAttributeValue> attributes;

  CapturePoint capture;
  std::vector<cudaGraphEdgeData> captureEdges; ///< The array that the program was last given.

private:
  void orderWithLegacyStream();
  /// For the legacy stream, the ends of all blocking streams, itself included. Otherwise empty.
  BusyQueues::SyncPoints endsOfBlockingStreams() const;

  static const StartupStep kReadLaunchBlocking;
  static inline bool blocksLaunches = false;
  std::atomic<Position> legacyPositionAwaited = 0;
};

using Streams = Handles<Stream, cudaStream_t>;

} // namespace cucc::runtime
