// Stream capture. While a stream is captured its work goes into a graph, and any stream that waits
// for it joins the capture. A call that would need that work to have run is refused, and
// invalidates the capture.
#pragma once

#include "runtime-cpu/graph/Graph.h"

#include <thread>

namespace cucc::runtime {

class Capture {
public:
  /// Captures into a new graph if `graph` is null.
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
  /// These two return whether the capture has handled the call. An external wait is left to the
  /// caller, which adds a node for it.
  static bool record(Event &event, Stream &stream);
  static bool wait(Stream &stream, Event &event, bool isExternal);
  /// Invalidates the capture of a stream that has refused a launch.
  static void noteFailedLaunch(StreamHandle handle);

  /// These refuse, and invalidate the captures concerned. The first three are for calls that wait,
  /// and the last is for calls such as cudaMalloc, which a capture's mode may forbid.
  static void forbidUseOf(Stream &stream);
  static void forbidUseOf(Event &event);
  static void forbidUseOf(const Context &context);
  static void forbidUnsafeCall();
  /// Does the same for a call that cannot be captured, but gives the stream no work either.
  static void forbidIfCaptured(Stream &stream);
  /// Refuses an event that was last recorded in a capture, but invalidates nothing.
  static void requireUncaptured(Event &event);
  static bool isAnyActive() { return activeCount.load(std::memory_order_relaxed); }
  static bool isBuilding(cudaGraph_t graph);
  /// Whether a stream that the legacy stream would wait for is being captured.
  static bool blocksLegacyStream(const Context &context);

  Capture(Graph &graph, bool ownsGraph, cudaStreamCaptureMode mode)
      : graph(graph.handle), ownsGraph(ownsGraph), mode(mode) {}

  const cudaGraph_t graph;
  const uint64_t id = nextSerial();
  std::atomic<bool> isInvalidated = false;

private:
  static bool checkIntercepts(Stream &stream);
  template <class Predicate>
  static void invalidateIf(cudaError_t error, const char *reason, Predicate concerned);
  template <class Predicate> static void abandonIf(Predicate concerned);
  /// Ends the capture in all its streams. Unless the graph is `kept` it is returned, because its
  /// destructor may call CUDA and so must run outside the lock.
  std::shared_ptr<Graph> close(bool kept);
  [[noreturn]] void invalidate(cudaError_t error, const char *reason);
  void include(Stream &stream);
  bool hasBlockingStreamOf(const Context &context) const;
  bool allStreamsJoined() const;

  static inline std::atomic<unsigned> activeCount = 0;

  const bool ownsGraph;
  const cudaStreamCaptureMode mode;
  const std::thread::id thread = std::this_thread::get_id();
  std::vector<std::shared_ptr<Stream>> streams; ///< The capture began in the first.
};

} // namespace cucc::runtime
