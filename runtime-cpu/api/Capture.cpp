// Capturing the work of streams into a graph.
#include "runtime-cpu/api/entry/Entry.h"

#include "runtime-cpu/graph/Capture.h"

using namespace cucc::runtime;

namespace {

void beginCapture(Stream &stream, cudaStreamCaptureMode mode) {
  Capture::begin(stream, mode, nullptr, {});
}

void beginCaptureToGraph(Stream &stream, Graph &graph, const cudaGraphNode_t *after,
                         const cudaGraphEdgeData *, size_t count, cudaStreamCaptureMode mode) {
  Capture::begin(stream, mode, &graph, spanOf(after, count));
}

void endCapture(StreamHandle stream, cudaGraph_t *graph) {
  storeIfWanted(graph, nullptr); // The program sees null if the next line refuses.
  storeIfWanted(graph, Capture::end(Stream::resolve(stream)));
}

void getCaptureInfo(Stream &stream, cudaStreamCaptureStatus &status, unsigned long long *id,
                    cudaGraph_t *graph, const cudaGraphNode_t **after,
                    const cudaGraphEdgeData **edges, size_t *count) {
  require(stream.role != Stream::Role::Legacy || !Capture::blocksLegacyStream(stream.context),
          cudaErrorStreamCaptureImplicit,
          "the legacy default stream cannot be used while a blocking stream is being captured");
  const std::shared_ptr<Capture> capture = Capture::of(stream);
  status = !capture                 ? cudaStreamCaptureStatusNone
           : capture->isInvalidated ? cudaStreamCaptureStatusInvalidated
                                    : cudaStreamCaptureStatusActive;
  if (status != cudaStreamCaptureStatusActive)
    return;
  storeIfWanted(id, capture->id);
  storeIfWanted(graph, capture->graph);
  storeIfWanted(after, stream.capture.dependencies.data());
  storeIfWanted(count, stream.capture.dependencies.size());
  stream.captureEdges.resize(stream.capture.dependencies.size());
  storeIfWanted(edges, stream.captureEdges.data());
}

void updateDependencies(Stream &stream, cudaGraphNode_t *after, const cudaGraphEdgeData *,
                        size_t count, unsigned flags) {
  requireKnownFlags(flags, cudaStreamSetCaptureDependencies);
  const std::shared_ptr<Capture> capture = Capture::of(stream);
  require(capture != nullptr, cudaErrorIllegalState, "the stream is not being captured");
  require(!capture->isInvalidated, cudaErrorStreamCaptureInvalidated,
          "an earlier error invalidated the capture");
  std::set<cudaGraphNode_t> nodes;
  if (flags == cudaStreamAddCaptureDependencies)
    nodes.insert(stream.capture.dependencies.begin(), stream.capture.dependencies.end());
  for (cudaGraphNode_t node : spanOf(after, count))
    nodes.insert(Graphs::get(capture->graph).own(node).handle);
  stream.capture.dependencies.assign(nodes.begin(), nodes.end());
}

void exchangeMode(cudaStreamCaptureMode &mode) {
  requireBetween(mode, 0, cudaStreamCaptureModeRelaxed, "mode of capture");
  std::swap(mode, Caller::self().captureMode);
}

} // namespace

CUCC_SHARED_TWINS(cudaStreamBeginCapture, cuStreamBeginCapture, ptsz, 10010, beginCapture)
CUCC_SHARED_TWINS(cudaStreamBeginCaptureToGraph, cuStreamBeginCaptureToGraph, ptsz, 12030,
                  beginCaptureToGraph)
CUCC_SHARED_TWINS(cudaStreamEndCapture, cuStreamEndCapture, ptsz, 10000, endCapture)
CUCC_SHARED_TWINS(cudaStreamIsCapturing, cuStreamIsCapturing, ptsz, 10000, getCaptureInfo, nullptr,
                  nullptr, nullptr, nullptr, nullptr)
CUCC_SHARED_TWINS(cudaStreamGetCaptureInfo, cuStreamGetCaptureInfo, ptsz, 12030, getCaptureInfo)
CUCC_SHARED_TWINS(cudaStreamUpdateCaptureDependencies, cuStreamUpdateCaptureDependencies, ptsz,
                  12030, updateDependencies)
CUCC_SHARED(cudaThreadExchangeStreamCaptureMode, cuThreadExchangeStreamCaptureMode, 10010,
            exchangeMode)
