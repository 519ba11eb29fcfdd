#include "runtime-cpu/graph/Capture.h"

#include "runtime-cpu/support/Assert.h"

namespace cucc::runtime {
namespace {

struct Active {
  std::mutex mutex;
  std::vector<std::shared_ptr<Capture>> captures;
};

/// Returns the active capture that `point` lies in, or null. The caller must hold the lock.
std::shared_ptr<Capture> captureAt(const CapturePoint &point) {
  const auto &captures = immortal<Active>().captures;
  const auto found = std::ranges::find(captures, point.id.load(), &Capture::id);
  return found == captures.end() ? nullptr : *found;
}

/// Returns the stream's capture, and refuses if it has been invalidated. The caller must hold the
/// lock.
Capture &validCaptureOf(const Stream &stream) {
  const std::shared_ptr<Capture> capture = captureAt(stream.capture);
  require(capture && !capture->isInvalidated, cudaErrorStreamCaptureInvalidated,
          "an earlier error has invalidated the capture");
  return *capture;
}

/// A thread's default streams end with it, and so must the captures that began in them.
struct ThreadExit {
  ~ThreadExit() { Capture::abandonPerThreadStreams(); }
};

} // namespace

void Capture::begin(Stream &stream, cudaStreamCaptureMode mode, Graph *graph,
                    std::span<const cudaGraphNode_t> dependencies) {
  require(static_cast<unsigned>(mode) <= cudaStreamCaptureModeRelaxed,
          "the capture mode is unknown");
  require(stream.role != Stream::Role::Legacy, cudaErrorStreamCaptureUnsupported,
          "the legacy default stream cannot be captured");
  for (cudaGraphNode_t dependency : dependencies)
    graph->own(dependency);
  const Locked<Active> active;
  if (stream.role == Stream::Role::PerThread)
    PerThread<ThreadExit>::get();
  require(!stream.capture.id, cudaErrorIllegalState, "the stream is already being captured");
  const auto capture = std::make_shared<Capture>(graph ? *graph : Graph::create(), !graph, mode);
  capture->include(stream);
  stream.capture.dependencies.assign(dependencies.begin(), dependencies.end());
  active->captures.push_back(capture);
  ++activeCount;
}

cudaGraph_t Capture::end(Stream &stream) {
  std::shared_ptr<Graph> discarded;
  const Locked<Active> lock;
  const std::shared_ptr<Capture> capture = captureAt(stream.capture);
  require(capture != nullptr, cudaErrorIllegalState, "the stream is not being captured");
  if (capture->streams[0].get() != &stream)
    capture->invalidate(cudaErrorStreamCaptureUnmatched,
                        "a capture must end in the stream in which it began");
  try {
    require(capture->mode == cudaStreamCaptureModeRelaxed ||
                capture->thread == std::this_thread::get_id(),
            cudaErrorStreamCaptureWrongThread,
            "a capture that is not relaxed must end on the thread that began it");
    require(validCaptureOf(stream).allStreamsJoined(), cudaErrorStreamCaptureUnjoined,
            "every stream that joined the capture must lead back to the one that began it");
  } catch (const Refusal &) {
    discarded = capture->close(false);
    throw;
  }
  capture->close(true);
  return capture->graph;
}

std::shared_ptr<Graph> Capture::close(bool kept) {
  for (const std::shared_ptr<Stream> &member : std::exchange(streams, {})) {
    CUCC_ASSERT(member->capture.id == id, "a stream is in one capture at a time");
    member->capture.id = 0;
    member->capture.dependencies.clear();
  }
  std::erase_if(immortal<Active>().captures,
                [&](const auto &capture) { return capture->id == id; });
  --activeCount;
  return !kept && ownsGraph ? Graphs::remove(graph) : nullptr;
}

template <class Predicate> void Capture::abandonIf(Predicate concerned) {
  if (!isAnyActive())
    return;
  std::vector<std::shared_ptr<Graph>> discarded;
  const Locked<Active> active;
  for (const std::shared_ptr<Capture> &capture : std::vector(active->captures))
    if (concerned(*capture))
      discarded.push_back(capture->close(false));
}

void Capture::abandon(const Stream &stream) {
  abandonIf([&](const Capture &capture) { return capture.streams[0].get() == &stream; });
}

void Capture::abandonAllOf(const Context &context) {
  abandonIf([&](const Capture &capture) { return &capture.streams[0]->context == &context; });
}

void Capture::abandonPerThreadStreams() {
  abandonIf([](const Capture &capture) {
    return capture.streams[0]->role == Stream::Role::PerThread &&
           capture.thread == std::this_thread::get_id();
  });
}

std::shared_ptr<Capture> Capture::of(const Stream &stream) {
  const Locked<Active> lock;
  return captureAt(stream.capture);
}

void Capture::add(Stream &stream, Work work) {
  const Locked<Active> lock;
  Graph &graph = Graphs::get(validCaptureOf(stream).graph);
  stream.capture.dependencies = {graph.add(std::move(work), stream.capture.dependencies).handle};
}

bool Capture::record(Event &event, Stream &stream) {
  if (!intercepts(stream))
    return false;
  const Locked<Active> lock;
  const Capture &capture = validCaptureOf(stream);
  require(!(event.flags & cudaEventInterprocess), cudaErrorStreamCaptureUnsupported,
          "an interprocess event cannot be recorded in a capture");
  event.capture.id = capture.id;
  event.capture.dependencies = stream.capture.dependencies;
  return true;
}

bool Capture::wait(Stream &stream, Event &event, bool isExternal) {
  if (!isAnyActive() && !event.capture.id && !isExternal)
    return false;
  const bool captured = intercepts(stream);
  require(captured || !isExternal, cudaErrorIllegalState,
          "cudaEventWaitExternal needs a stream that is being captured");
  const Locked<Active> lock;
  const std::shared_ptr<Capture> source = captureAt(event.capture), own = captureAt(stream.capture);
  if (event.capture.id && (!source || source->isInvalidated)) {
    if (own)
      own->isInvalidated = true;
    refuse(cudaErrorInvalidValue,
           "the event was recorded in a capture that has ended or been invalidated");
  }
  if (isExternal)
    return false;
  if (!source && own && event.hasBeenRecorded())
    own->invalidate(
        cudaErrorStreamCaptureIsolation,
        "a captured stream cannot wait for an event that was recorded outside a capture");
  if (!source)
    return captured;
  if (stream.role == Stream::Role::Legacy)
    source->invalidate(cudaErrorStreamCaptureImplicit,
                       "the legacy default stream cannot wait for a captured event");
  if (!own) {
    source->include(stream);
  } else if (own != source) {
    source->isInvalidated = true;
    own->invalidate(cudaErrorStreamCaptureMerge,
                    "a stream cannot wait for an event of another capture");
  }
  for (cudaGraphNode_t dependency : event.capture.dependencies)
    if (!std::ranges::count(stream.capture.dependencies, dependency))
      stream.capture.dependencies.push_back(dependency);
  return true;
}

void Capture::noteFailedLaunch(StreamHandle handle) {
  if (!isAnyActive())
    return;
  if (const std::shared_ptr<Capture> capture = of(Stream::resolve(handle)))
    capture->isInvalidated = true;
}

template <class Predicate>
void Capture::invalidateIf(cudaError_t error, const char *reason, Predicate concerned) {
  if (!isAnyActive())
    return;
  const Locked<Active> active;
  bool any = false;
  for (const std::shared_ptr<Capture> &capture : active->captures)
    if (concerned(*capture)) {
      capture->isInvalidated = true;
      any = true;
    }
  require(!any, error, reason);
}

bool Capture::checkIntercepts(Stream &stream) {
  if (stream.role == Stream::Role::Legacy)
    invalidateIf(
        cudaErrorStreamCaptureImplicit,
        "the legacy default stream cannot be used while a blocking stream is being captured",
        [&](const Capture &capture) { return capture.hasBlockingStreamOf(stream.context); });
  return stream.capture.id != 0;
}

void Capture::forbidUseOf(Stream &stream) {
  if (intercepts(stream))
    forbidIfCaptured(stream);
}

void Capture::forbidIfCaptured(Stream &stream) {
  invalidateIf(cudaErrorStreamCaptureUnsupported,
               "this call cannot be made on a stream that is being captured",
               [&](const Capture &capture) { return stream.capture.id == capture.id; });
}

void Capture::forbidUseOf(Event &event) {
  invalidateIf(cudaErrorCapturedEvent,
               "an event that was recorded in a capture cannot be queried or waited for",
               [&](const Capture &capture) { return event.capture.id == capture.id; });
  requireUncaptured(event);
}

void Capture::requireUncaptured(Event &event) {
  if (!event.capture.id)
    return;
  const Locked<Active> lock;
  refuse(captureAt(event.capture) ? cudaErrorCapturedEvent : cudaErrorInvalidValue,
         "the event was last recorded in a capture");
}

void Capture::forbidUseOf(const Context &context) {
  invalidateIf(cudaErrorStreamCaptureUnsupported,
               "a context cannot be waited for while one of its streams is being captured",
               [&](const Capture &capture) { return &capture.streams[0]->context == &context; });
}

void Capture::forbidUnsafeCall() {
  const auto forbidsIt = [](const Capture &capture) {
    const cudaStreamCaptureMode own = Caller::self().captureMode;
    if (own == cudaStreamCaptureModeRelaxed || capture.mode == cudaStreamCaptureModeRelaxed)
      return false;
    return capture.thread == std::this_thread::get_id() ||
           (own == cudaStreamCaptureModeGlobal && capture.mode == own);
  };
  invalidateIf(cudaErrorStreamCaptureUnsupported,
               "this call is not allowed during a capture, unless the capture mode is relaxed",
               forbidsIt);
}

bool Capture::isBuilding(cudaGraph_t graph) {
  return std::ranges::count(Locked<Active>()->captures, graph, &Capture::graph);
}

bool Capture::blocksLegacyStream(const Context &context) {
  const Locked<Active> active;
  return std::ranges::any_of(
      active->captures, [&](const auto &capture) { return capture->hasBlockingStreamOf(context); });
}

void Capture::invalidate(cudaError_t error, const char *reason) {
  isInvalidated = true;
  refuse(error, reason);
}

void Capture::include(Stream &stream) {
  stream.capture.id = id;
  streams.push_back(std::static_pointer_cast<Stream>(stream.shared_from_this()));
}

bool Capture::hasBlockingStreamOf(const Context &context) const {
  return std::ranges::any_of(streams, [&](const auto &stream) {
    return &stream->context == &context && stream->isBlocking;
  });
}

bool Capture::allStreamsJoined() const {
  if (streams.size() == 1)
    return true;
  std::set<cudaGraphNode_t> ancestors;
  for (std::vector<cudaGraphNode_t> unvisited = streams[0]->capture.dependencies;
       !unvisited.empty();) {
    const cudaGraphNode_t handle = unvisited.back();
    unvisited.pop_back();
    if (const std::shared_ptr<Node> *node = Nodes::find(handle);
        ancestors.insert(handle).second && node)
      for (const Node *dependency : (*node)->dependencies)
        unvisited.push_back(dependency->handle);
  }
  return std::ranges::all_of(streams, [&](const auto &stream) {
    return std::ranges::all_of(stream->capture.dependencies,
                               [&](cudaGraphNode_t last) { return ancestors.contains(last); });
  });
}

} // namespace cucc::runtime
