// A queue with CUDA's rules: a context, the legacy stream's implicit order, and sticky errors.
#pragma once

#include "runtime-cpu/device/Context.h"
#include "runtime-cpu/schedule/Queue.h"

#include <functional>
#include <map>

namespace cucc::runtime {

class Capture;

class Stream : public Queue {
public:
  enum class Role { Legacy, PerThread, Created };

  Stream(Context &context, Role role, unsigned flags = cudaStreamDefault, int priority = 0);
  ~Stream();

  /// For the runtime's own use. It is ordered with no other stream.
  static std::shared_ptr<Stream> createInternal(Context &context);
  /// Also takes the null stream and the other special handles.
  static Stream &resolve(cudaStream_t handle);
  static Stream &of(const Mark &mark) { return static_cast<Stream &>(*mark.queue); }
  /// A host function that waited for the device could be waiting for itself.
  static void requireMayWait();

  /// Returns the queue, once it holds what the next command must wait for.
  Queue &ordered() {
    if (context.blockingStreams.load(std::memory_order_relaxed) && isBlocking())
      orderWithLegacyStream();
    if (context.hasUsedGate.load(std::memory_order_relaxed)) [[unlikely]]
      pushWait(context.gate->mark());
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

  bool isBlocking() const { return !(flags & cudaStreamNonBlocking); }
  /// These two count the streams that the legacy stream would wait for as part of it.
  bool isDone();
  void synchronize();
  /// Waits for one command, and checks for errors.
  void finish(Position position);

  Context &context;
  const Role role;
  const unsigned flags;
  const uint64_t id = nextSerial();
  std::map<cudaLaunchAttributeID, cudaLaunchAttributeValue> attributes;

  /// While its work is being recorded in a graph: the capture, and what the next node will follow.
  std::shared_ptr<Capture> capture;
  std::vector<cudaGraphNode_t> captureDependencies;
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
