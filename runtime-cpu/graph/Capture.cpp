#include "runtime-cpu/graph/Capture.h"

#include "runtime-cpu/device/Caller.h"
#include "runtime-cpu/support/Assert.h"

namespace cucc::runtime {
namespace {

struct Active {
  std::mutex mutex;
  std::vector<std::shared_ptr<Capture>> captures;
};

std::unique_lock<std::mutex> lockCaptures() { return std::unique_lock(immortal<Active>().mutex); }

/// Null unless the event was last recorded in a capture that has not ended.
std::shared_ptr<Capture> captureOf(const Event &event) {
  return event.isCaptured ? event.capture.lock() : nullptr;
}

const OwnedByContexts kCaptures(Capture::abandonAllOf);

} // namespace

std::atomic<unsigned> Capture::activeCount;

void Capture::begin(Stream &stream, cudaStreamCaptureMode mode, Graph *graph,
                    std::span<const cudaGraphNode_t> dependencies) {
  require(static_cast<unsigned>(mode) <= cudaStreamCaptureModeRelaxed);
  require(stream.role != Stream::Role::Legacy, cudaErrorStreamCaptureUnsupported);
  for (cudaGraphNode_t dependency : dependencies)
    graph->own(dependency);
  const auto lock = lockCaptures();
  require(!stream.capture, cudaErrorIllegalState);
  const auto capture = std::make_shared<Capture>(graph ? *graph : Graph::create(), !graph, mode);
  capture->include(stream);
  stream.captureDependencies.assign(dependencies.begin(), dependencies.end());
  immortal<Active>().captures.push_back(capture);
  ++activeCount;
}

cudaGraph_t Capture::end(Stream &stream) {
  std::shared_ptr<Graph> discarded;
  const auto lock = lockCaptures();
  const std::shared_ptr<Capture> capture = stream.capture;
  require(capture != nullptr, cudaErrorIllegalState);
  if (capture->streams[0].get() != &stream)
    capture->spoil(cudaErrorStreamCaptureUnmatched);
  const bool isWrongThread = capture->mode != cudaStreamCaptureModeRelaxed &&
                             capture->thread != std::this_thread::get_id();
  const cudaError_t error = isWrongThread                  ? cudaErrorStreamCaptureWrongThread
                            : capture->isSpoiled           ? cudaErrorStreamCaptureInvalidated
                            : !capture->allStreamsJoined() ? cudaErrorStreamCaptureUnjoined
                                                           : cudaSuccess;
  discarded = capture->close(!error);
  require(!error, error);
  return capture->graph;
}

std::shared_ptr<Graph> Capture::close(bool kept) {
  for (const std::shared_ptr<Stream> &member : std::exchange(streams, {})) {
    CUCC_ASSERT(member->capture.get() == this, "a stream is in one capture at a time");
    member->capture = nullptr;
    member->captureDependencies.clear();
  }
  std::erase(immortal<Active>().captures, shared_from_this());
  --activeCount;
  return !kept && ownsGraph ? Graphs::remove(graph) : nullptr;
}

template <class Predicate> void Capture::abandonIf(Predicate concerned) {
  if (!isAnyActive())
    return;
  std::vector<std::shared_ptr<Graph>> discarded;
  const auto lock = lockCaptures();
  for (const std::shared_ptr<Capture> &capture : std::vector(immortal<Active>().captures))
    if (concerned(*capture->streams[0]))
      discarded.push_back(capture->close(false));
}

void Capture::abandon(const Stream &stream) {
  abandonIf([&](const Stream &origin) { return &origin == &stream; });
}

void Capture::abandonAllOf(const Context &context) {
  abandonIf([&](const Stream &origin) { return &origin.context == &context; });
}

void Capture::add(Stream &stream, Work work) {
  const auto lock = lockCaptures();
  require(stream.capture && !stream.capture->isSpoiled, cudaErrorStreamCaptureInvalidated);
  stream.captureDependencies = {
      Graphs::get(stream.capture->graph).add(std::move(work), stream.captureDependencies).handle};
}

bool Capture::record(Event &event, Stream &stream) {
  if (!intercepts(stream))
    return false;
  const auto lock = lockCaptures();
  require(stream.capture && !stream.capture->isSpoiled, cudaErrorStreamCaptureInvalidated);
  require(!(event.flags & cudaEventInterprocess), cudaErrorStreamCaptureUnsupported);
  event.isCaptured = true;
  event.capture = stream.capture;
  event.captureDependencies = stream.captureDependencies;
  return true;
}

bool Capture::wait(Stream &stream, Event &event, bool isExternal) {
  if (!isAnyActive() && !event.isCaptured && !isExternal)
    return false;
  const bool captured = intercepts(stream);
  require(captured || !isExternal, cudaErrorIllegalState);
  const auto lock = lockCaptures();
  const std::shared_ptr<Capture> source = captureOf(event);
  if (event.isCaptured && (!source || source->isSpoiled)) {
    if (captured)
      stream.capture->isSpoiled = true;
    refuse(cudaErrorInvalidValue);
  }
  if (isExternal)
    return false;
  if (!source && captured && event.hasBeenRecorded())
    stream.capture->spoil(cudaErrorStreamCaptureIsolation);
  if (!source)
    return captured;
  if (stream.role == Stream::Role::Legacy)
    source->spoil(cudaErrorStreamCaptureImplicit);
  if (!captured)
    source->include(stream);
  if (stream.capture != source) {
    source->isSpoiled = true;
    stream.capture->spoil(cudaErrorStreamCaptureMerge);
  }
  for (cudaGraphNode_t dependency : event.captureDependencies)
    if (!std::ranges::count(stream.captureDependencies, dependency))
      stream.captureDependencies.push_back(dependency);
  return true;
}

void Capture::noteFailedLaunch(cudaStream_t handle) {
  if (!isAnyActive())
    return;
  const Stream &stream = Stream::resolve(handle);
  const auto lock = lockCaptures();
  if (stream.capture)
    stream.capture->isSpoiled = true;
}

template <class Predicate> void Capture::spoilIf(cudaError_t error, Predicate concerned) {
  if (!isAnyActive())
    return;
  const auto lock = lockCaptures();
  bool any = false;
  for (const std::shared_ptr<Capture> &capture : immortal<Active>().captures)
    if (concerned(*capture))
      any = capture->isSpoiled = true;
  require(!any, error);
}

bool Capture::checkIntercepts(Stream &stream) {
  if (stream.role == Stream::Role::Legacy)
    spoilIf(cudaErrorStreamCaptureImplicit,
            [&](const Capture &capture) { return capture.hasBlockingStreamOf(stream.context); });
  const auto lock = lockCaptures();
  return stream.capture != nullptr;
}

void Capture::forbidUseOf(Stream &stream) {
  if (intercepts(stream))
    forbidIfCaptured(stream);
}

void Capture::forbidIfCaptured(Stream &stream) {
  spoilIf(cudaErrorStreamCaptureUnsupported,
          [&](const Capture &capture) { return stream.capture.get() == &capture; });
}

void Capture::forbidUseOf(Event &event) {
  spoilIf(cudaErrorCapturedEvent,
          [&](const Capture &capture) { return captureOf(event).get() == &capture; });
  requireUncaptured(event);
}

void Capture::requireUncaptured(Event &event) {
  if (!event.isCaptured)
    return;
  const auto lock = lockCaptures();
  refuse(captureOf(event) ? cudaErrorCapturedEvent : cudaErrorInvalidValue);
}

void Capture::forbidUseOf(const Context &context) {
  spoilIf(cudaErrorStreamCaptureUnsupported,
          [&](const Capture &capture) { return &capture.streams[0]->context == &context; });
}

void Capture::forbidUnsafeCall() {
  spoilIf(cudaErrorStreamCaptureUnsupported, [](const Capture &capture) {
    const cudaStreamCaptureMode own = Caller::self().captureMode;
    if (own == cudaStreamCaptureModeRelaxed || capture.mode == cudaStreamCaptureModeRelaxed)
      return false;
    return capture.thread == std::this_thread::get_id() ||
           (own == cudaStreamCaptureModeGlobal && capture.mode == own);
  });
}

bool Capture::isBuilding(cudaGraph_t graph) {
  const auto lock = lockCaptures();
  return std::ranges::count(immortal<Active>().captures, graph, &Capture::graph);
}

bool Capture::blocksLegacyStream(const Context &context) {
  const auto lock = lockCaptures();
  return std::ranges::any_of(immortal<Active>().captures, [&](const auto &capture) {
    return capture->hasBlockingStreamOf(context);
  });
}

void Capture::spoil(cudaError_t error) {
  isSpoiled = true;
  refuse(error);
}

void Capture::include(Stream &stream) {
  stream.capture = shared_from_this();
  streams.push_back(std::static_pointer_cast<Stream>(stream.shared_from_this()));
}

bool Capture::hasBlockingStreamOf(const Context &context) const {
  return std::ranges::any_of(streams, [&](const auto &stream) {
    return &stream->context == &context && stream->isBlocking();
  });
}

bool Capture::allStreamsJoined() const {
  if (streams.size() == 1)
    return true;
  std::set<cudaGraphNode_t> ancestors;
  for (std::vector<cudaGraphNode_t> unvisited = streams[0]->captureDependencies;
       !unvisited.empty();) {
    const cudaGraphNode_t handle = unvisited.back();
    unvisited.pop_back();
    if (const std::shared_ptr<Node> *node = Nodes::find(handle);
        ancestors.insert(handle).second && node)
      for (const Node *dependency : (*node)->dependencies)
        unvisited.push_back(dependency->handle);
  }
  return std::ranges::all_of(streams, [&](const auto &stream) {
    return std::ranges::all_of(stream->captureDependencies,
                               [&](cudaGraphNode_t last) { return ancestors.contains(last); });
  });
}

} // namespace cucc::runtime
