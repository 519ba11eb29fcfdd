#include "runtime-cpu/graph/Capture.h"

#include "runtime-cpu/core/Caller.h"

namespace cucc::runtime {
namespace {

struct Active {
  std::mutex mutex;
  std::vector<std::shared_ptr<Capture>> captures;
};

std::unique_lock<std::mutex> lockCaptures() { return std::unique_lock(immortal<Active>().mutex); }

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
  const auto lock = lockCaptures();
  const std::shared_ptr<Capture> capture = stream.capture;
  require(capture != nullptr, cudaErrorIllegalState);
  if (capture->streams[0].get() != &stream)
    capture->spoil(cudaErrorStreamCaptureUnmatched);
  require(capture->mode == cudaStreamCaptureModeRelaxed ||
              capture->thread == std::this_thread::get_id(),
          cudaErrorStreamCaptureWrongThread);
  const bool succeeded = !capture->isSpoiled && capture->allStreamsJoined();
  for (const std::shared_ptr<Stream> &member : std::exchange(capture->streams, {})) {
    member->capture = nullptr;
    member->captureDependencies.clear();
  }
  std::erase(immortal<Active>().captures, capture);
  --activeCount;
  if (!succeeded && capture->ownsGraph)
    Graphs::remove(capture->graph);
  require(succeeded,
          capture->isSpoiled ? cudaErrorStreamCaptureInvalidated : cudaErrorStreamCaptureUnjoined);
  return capture->graph;
}

void Capture::add(Stream &stream, Work work) {
  const auto lock = lockCaptures();
  require(stream.capture && !stream.capture->isSpoiled, cudaErrorStreamCaptureInvalidated);
  stream.captureDependencies = {
      Graphs::get(stream.capture->graph).add(std::move(work), stream.captureDependencies).handle};
}

bool Capture::record(Event &event, Stream &stream) {
  if (!intercepts(stream)) {
    if (activeCount) {
      const auto lock = lockCaptures();
      event.capture.reset();
    }
    return false;
  }
  const auto lock = lockCaptures();
  event.capture = stream.capture;
  event.captureDependencies = stream.captureDependencies;
  return true;
}

bool Capture::wait(Stream &stream, Event &event) {
  if (!activeCount)
    return false;
  const bool captured = intercepts(stream);
  const auto lock = lockCaptures();
  const std::shared_ptr<Capture> source = event.capture.lock();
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

template <class Predicate> void Capture::spoilIf(cudaError_t error, Predicate concerned) {
  if (!activeCount.load(std::memory_order_relaxed))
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
    spoilIf(cudaErrorStreamCaptureUnsupported,
            [&](const Capture &capture) { return stream.capture.get() == &capture; });
}

void Capture::forbidUseOf(Event &event) {
  spoilIf(cudaErrorCapturedEvent,
          [&](const Capture &capture) { return event.capture.lock().get() == &capture; });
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
