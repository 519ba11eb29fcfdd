// Stream capture. While a stream is captured its work goes into a graph, and any stream that waits
// for it joins the capture. A call that would need that work to have run is refused, and
// invalidates the capture.
#pragma once

#include "runtime-cpu/graph/Graph.h"

#include <thread>

namespace cucc::runtime {

class Capture {
public:
  /// Begins capturing `stream` into `graph`, or into a new graph if `graph` is null.
  static void begin(Stream &stream, cudaStreamCaptureMode mode, Graph *graph,
                    std::span<const cudaGraphNode_t> dependencies);
  static cudaGraph_t end(Stream &stream);
  /// Discards the captures that began in a stream or a context that is being destroyed.
  static void abandon(const Stream &stream);
  static void abandonAllOf(const Context &context);
  static void abandonPerThreadStreams();

  /// Returns the capture that `stream` belongs to, or null if it is not being captured.
  static std::shared_ptr<Capture> of(const Stream &stream);
  /// Whether work for `stream` must go to add(). Refuses work for the legacy stream if that would
  /// have to wait for a stream that is being captured.
  static bool intercepts(Stream &stream) { return isAnyActive() && checkIntercepts(stream); }
  static void add(Stream &stream, Work work);
  /// Capture the recording of an event, or a wait for one, and return whether the call has been
  /// handled. An external wait is left to the caller, which adds a node for it.
  static bool record(Event &event, Stream &stream);
  static bool wait(Stream &stream, Event &event, bool isExternal);
  /// Invalidates the capture of a stream that has refused a launch.
  static void noteFailedLaunch(StreamHandle handle);

  /// These functions refuse a call that conflicts with a capture, and invalidate that capture.
  /// forbidUseOf is for calls that wait for a stream, an event or a context. forbidUnsafeCall is
  /// for calls such as cudaMalloc, which a capture's mode may forbid.
  static void forbidUseOf(Stream &stream);
  static void forbidUseOf(Event &event);
  static void forbidUseOf(const Context &context);
  static void forbidUnsafeCall();
  /// Like forbidUseOf, but for a call that gives the stream no work, and so cannot conflict with a
  /// capture through the legacy stream.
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
  /// Ends the capture in all its streams. Unless `kept` is set, a graph that the capture owns is
  /// returned for the caller to destroy. Its destructor may call CUDA, and so must run outside the
  /// lock.
  std::shared_ptr<Graph> close(bool kept);
  [[noreturn]] void invalidate(cudaError_t error, const char *reason);
  void include(Stream &stream);
  bool hasBlockingStreamOf(const Context &context) const;
  bool allStreamsJoined() const;

  static inline std::atomic<unsigned> activeCount = 0;

  const bool ownsGraph;
  const cudaStreamCaptureMode mode;
  const std::thread::id thread = std::this_thread::get_id();
  /// The first is the stream in which the capture began.
  std::vector<std::shared_ptr<Stream>> streams;
};

} // namespace cucc::runtime
