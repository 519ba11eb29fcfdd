// Stream capture: a stream's work goes into a graph, and spreads to the streams that wait for it.
// Whatever would need that work to have run is an error, and spoils the capture.
#pragma once

#include "runtime-cpu/graph/Graph.h"

#include <thread>

namespace cucc::runtime {

class Capture {
public:
  /// Without `graph`, into a new one.
  static void begin(Stream &stream, cudaStreamCaptureMode mode, Graph *graph,
                    std::span<const cudaGraphNode_t> dependencies);
  static cudaGraph_t end(Stream &stream);
  /// Discards the captures that began in a stream or a context that is being destroyed.
  static void abandon(const Stream &stream);
  static void abandonAllOf(const Context &context);
  static void abandonPerThreadStreams();

  /// Null unless `stream` is being captured.
  static std::shared_ptr<Capture> of(const Stream &stream);
  /// Whether work for `stream` must go to add(). Refuses work for the legacy stream if that would
  /// have to wait for a stream that is being captured.
  static bool intercepts(Stream &stream) { return isAnyActive() && checkIntercepts(stream); }
  static void add(Stream &stream, Work work);
  /// These return false if no capture is concerned, or if the wait is to become a node.
  static bool record(Event &event, Stream &stream);
  static bool wait(Stream &stream, Event &event, bool isExternal);
  /// Spoils the capture of a stream that has refused a launch.
  static void noteFailedLaunch(cudaStream_t handle);

  /// For calls that wait for a stream, an event or a context, and for calls such as cudaMalloc that
  /// the mode of a capture may forbid.
  static void forbidUseOf(Stream &stream);
  static void forbidUseOf(Event &event);
  static void forbidUseOf(const Context &context);
  static void forbidUnsafeCall();
  /// For calls that cannot be captured, but give the stream no work either.
  static void forbidIfCaptured(Stream &stream);
  /// For an event that must have been recorded outside any capture. Spoils nothing.
  static void requireUncaptured(Event &event);
  static bool isAnyActive() { return activeCount.load(std::memory_order_relaxed); }
  static bool isBuilding(cudaGraph_t graph);
  /// Whether a stream that the legacy stream would wait for is being captured.
  static bool blocksLegacyStream(const Context &context);

  Capture(Graph &graph, bool ownsGraph, cudaStreamCaptureMode mode)
      : graph(graph.handle), ownsGraph(ownsGraph), mode(mode) {}

  const cudaGraph_t graph;
  const uint64_t id = nextSerial();
  std::atomic<bool> isSpoiled = false;

private:
  static bool checkIntercepts(Stream &stream);
  template <class Predicate>
  static void spoilIf(cudaError_t error, const char *reason, Predicate concerned);
  template <class Predicate> static void abandonIf(Predicate concerned);
  /// Lets go of its streams. Returns a graph that is not `kept`, whose destructor may call CUDA and
  /// so must run outside the lock.
  std::shared_ptr<Graph> close(bool kept);
  [[noreturn]] void spoil(cudaError_t error, const char *reason);
  void include(Stream &stream);
  bool hasBlockingStreamOf(const Context &context) const;
  bool allStreamsJoined() const;

  static std::atomic<unsigned> activeCount;

  const bool ownsGraph;
  const cudaStreamCaptureMode mode;
  const std::thread::id thread = std::this_thread::get_id();
  std::vector<std::shared_ptr<Stream>> streams; ///< The first began it.
};

} // namespace cucc::runtime
