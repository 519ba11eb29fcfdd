// A queue with CUDA's rules: a context, the legacy stream's implicit order, and sticky errors.
#pragma once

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

  /// For the runtime's own use. It is ordered with no other stream.
  static std::shared_ptr<Stream> createInternal(Context &context);
  /// Also takes the null stream and the other special handles.
  static Stream &resolve(cudaStream_t handle);
  /// Tells the observer of memory when an allocation or a free in `stream`, if any, takes effect.
  static StreamOrder orderOf(Stream *stream);

  /// Returns the queue, once it holds what the next command must wait for.
  Queue &ordered() {
    const ContextStreams &siblings = ContextStreams::of(context);
    if (siblings.blockingCount.load(std::memory_order_relaxed) && isBlocking)
      orderWithLegacyStream();
    if (siblings.hasUsedGate.load(std::memory_order_relaxed)) [[unlikely]]
      pushWait(siblings.gate->mark());
    return *this;
  }
  /// Pushes `function(status)`, which runs even if the context has failed.
  void pushHostFunction(std::function<void(cudaError_t)> function);
  /// Calls `function` as a host function of the program's, on this thread.
  static void runHostFunction(const std::function<void()> &function);
  /// Under CUDA_LAUNCH_BLOCKING, waits for what has just been launched and checks for errors.
  void finishLaunch() {
    if (blocksLaunches) [[unlikely]]
      finishBlockingLaunch();
  }

  /// These two count the streams that the legacy stream would wait for as part of it.
  bool isDone();
  void synchronize();
  /// Waits for one command, and checks for errors.
  void finish(Position position);

  const Role role;
  const unsigned flags;
  std::map<cudaLaunchAttributeID, cudaLaunchAttributeValue> attributes;

  CapturePoint capture;
  std::vector<cudaGraphEdgeData> captureEdges; ///< As last given to the program.

private:
  void orderWithLegacyStream();
  void finishBlockingLaunch();
  /// None unless this is the legacy stream, which is then among them.
  BusyQueues::Marks endsOfBlockingStreams() const;

  const bool blocksLaunches;
  std::atomic<Position> legacyPositionAwaited = 0;
};

using Streams = Handles<Stream, cudaStream_t>;

} // namespace cucc::runtime
