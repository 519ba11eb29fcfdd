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
  std::atomic<uint64_t> id = 0; ///< The capture's ID, or 0 outside a capture.
  std::vector<cudaGraphNode_t> dependencies;
};

class Stream : public Queue {
public:
  enum class Role { Legacy, PerThread, Created };

  Stream(Context &context, Role role, unsigned flags = cudaStreamDefault, int priority = 0);
  ~Stream();

  /// Creates a stream for the runtime's own use. It is not ordered with the legacy stream.
  static std::shared_ptr<Stream> createInternal(Context &context);
  /// Returns the stream that a handle names. Also accepts the null stream, cudaStreamLegacy and
  /// cudaStreamPerThread.
  static Stream &resolve(StreamHandle named);
  /// Returns the StreamOrder with which the memory observer defers an allocation or a free until
  /// `stream` reaches it. If `stream` is null, the change takes effect at once.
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
  /// Calls `function` on this thread, under the rules for a program's host functions.
  static void runHostFunction(const std::function<void()> &function);
  /// Under CUDA_LAUNCH_BLOCKING, waits for what has just been launched and checks for errors.
  void finishLaunch() {
    if (blocksLaunches && !InCallback::isActive()) [[unlikely]]
      finish(end());
  }

  /// Query or wait for the stream's work. For the legacy stream, both also cover the work of the
  /// blocking streams.
  bool isDone();
  void synchronize();
  /// Waits until the stream reaches `position`, and refuses if the context has failed.
  void finish(Position position);

  const Role role;
  const unsigned flags;
  std::map<cudaLaunchAttributeID, cudaLaunchAttributeValue> attributes;

  CapturePoint capture;
  /// Backs the array of edges that cudaStreamGetCaptureInfo last returned.
  std::vector<cudaGraphEdgeData> captureEdges;

private:
  void orderWithLegacyStream();
  /// For the legacy stream, returns the end of the pending work of each blocking stream, itself
  /// included. For any other stream the result is empty.
  BusyQueues::SyncPoints endsOfBlockingStreams() const;

  static const StartupStep kReadLaunchBlocking;
  static inline bool blocksLaunches = false;
  std::atomic<Position> legacyPositionAwaited = 0;
};

using Streams = Handles<Stream, cudaStream_t>;

} // namespace cucc::runtime
