// Capture, the shape of graphs, executable graphs, and what graphs own.
#include "runtime-cpu/api/Entry.h"

#include "runtime-cpu/api/runtime/Reclaim.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/graph/Executable.h"

using namespace cucc::runtime;

namespace {

using UserObjects = Handles<UserObject, cudaUserObject_t, cudaErrorInvalidValue>;

/// Without an array, counts. With one, fills it up with nulls. Every edge is a full dependency.
void list(const std::vector<Node *> &nodes, cudaGraphNode_t *handles, cudaGraphEdgeData *edges,
          size_t *count) {
  const size_t capacity = deref(count);
  *count = handles ? std::min(capacity, nodes.size()) : nodes.size();
  for (size_t i = 0; handles && i < capacity; ++i) {
    handles[i] = i < nodes.size() ? nodes[i]->handle : nullptr;
    if (edges)
      edges[i] = {};
  }
}

/// Changes no edge unless all are present, or all absent, as `adding` needs.
void changeEdges(const Graph &graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                 size_t count, bool adding) {
  require(!count || (from && to));
  require(adding || !graph.hasMemoryNodes, cudaErrorNotSupported);
  std::set<std::pair<Node *, Node *>> edges;
  for (size_t i = 0; i < count; ++i) {
    Node *source = &graph.own(from[i]), *target = &graph.own(to[i]);
    require(source != target && edges.emplace(source, target).second &&
            !std::ranges::count(target->dependencies, source) == adding);
  }
  for (size_t i = 0; i < count; ++i)
    (adding ? Graph::connect : Graph::disconnect)(graph.own(from[i]), graph.own(to[i]));
}

void release(cudaUserObject_t handle, unsigned count) {
  UserObject &object = UserObjects::get(handle);
  require(count && count <= object.references);
  if ((object.references -= count) == 0)
    UserObjects::remove(handle);
}

} // namespace

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
  return entry([&] { Capture::begin(Stream::resolve(stream), mode, nullptr, {}); });
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                          const cudaGraphNode_t *after, const cudaGraphEdgeData *,
                                          size_t count, cudaStreamCaptureMode mode) {
  return entry([&] {
    Capture::begin(Stream::resolve(stream), mode, &Graphs::get(graph), spanOf(after, count));
  });
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
  return entry([&] {
    storeIfWanted(graph, nullptr);
    storeIfWanted(graph, Capture::end(Stream::resolve(stream)));
  });
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status) {
  return cudaStreamGetCaptureInfo(stream, status);
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t handle, cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph,
                                     const cudaGraphNode_t **after, const cudaGraphEdgeData **edges,
                                     size_t *count) {
  return entry([&] {
    Stream &stream = Stream::resolve(handle);
    require(stream.role != Stream::Role::Legacy || !Capture::blocksLegacyStream(stream.context),
            cudaErrorStreamCaptureImplicit);
    const std::shared_ptr<Capture> capture = Capture::of(stream);
    deref(status) = !capture             ? cudaStreamCaptureStatusNone
                    : capture->isSpoiled ? cudaStreamCaptureStatusInvalidated
                                         : cudaStreamCaptureStatusActive;
    if (*status != cudaStreamCaptureStatusActive)
      return;
    storeIfWanted(id, capture->id);
    storeIfWanted(graph, capture->graph);
    storeIfWanted(after, stream.capture.dependencies.data());
    storeIfWanted(count, stream.capture.dependencies.size());
    stream.captureEdges.resize(stream.capture.dependencies.size());
    storeIfWanted(edges, stream.captureEdges.data());
  });
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t handle, cudaGraphNode_t *after,
                                                const cudaGraphEdgeData *, size_t count,
                                                unsigned flags) {
  return entry([&] {
    Stream &stream = Stream::resolve(handle);
    require(flags <= cudaStreamSetCaptureDependencies);
    const std::shared_ptr<Capture> capture = Capture::of(stream);
    require(capture != nullptr, cudaErrorIllegalState);
    require(!capture->isSpoiled, cudaErrorStreamCaptureInvalidated);
    std::set<cudaGraphNode_t> nodes;
    if (flags == cudaStreamAddCaptureDependencies)
      nodes.insert(stream.capture.dependencies.begin(), stream.capture.dependencies.end());
    for (cudaGraphNode_t node : spanOf(after, count))
      nodes.insert(Graphs::get(capture->graph).own(node).handle);
    stream.capture.dependencies.assign(nodes.begin(), nodes.end());
  });
}

cudaError_t cudaThreadExchangeStreamCaptureMode(cudaStreamCaptureMode *mode) {
  return entry([&] {
    require(static_cast<unsigned>(deref(mode)) <= cudaStreamCaptureModeRelaxed);
    std::swap(*mode, Caller::self().captureMode);
  });
}

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags) {
  return entry([&](Context &) {
    require(graph && !flags);
    *graph = Graph::create().handle;
  });
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph) {
  return entry([&] {
    require(clone);
    require(!Graphs::get(graph).isUnique(), cudaErrorNotSupported);
    *clone = Graphs::get(graph).clone().handle;
  });
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
  return entry([&] {
    require(!Graphs::get(graph).isOwned);
    require(!Capture::isBuilding(graph), cudaErrorIllegalState);
    Graphs::remove(graph);
  });
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node) {
  return entry([&] { Nodes::get(node).graph.remove(Nodes::get(node)); });
}

cudaError_t cudaGraphNodeFindInClone(cudaGraphNode_t *found, cudaGraphNode_t node,
                                     cudaGraph_t clone) {
  return entry([&] { deref(found) = Graphs::get(clone).copyOf(node).handle; });
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType *type) {
  return entry([&] { deref(type) = typeOf(Nodes::get(node).work); });
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
  return entry([&] { list(Graphs::get(graph).nodes, nodes, nullptr, count); });
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
  return entry([&] {
    std::vector<Node *> roots = Graphs::get(graph).nodes;
    std::erase_if(roots, [](const Node *node) { return !node->dependencies.empty(); });
    list(roots, nodes, nullptr, count);
  });
}

cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
                              cudaGraphEdgeData *edges, size_t *count) {
  return entry([&] {
    require(!from == !to);
    std::vector<Node *> sources, targets;
    for (Node *node : Graphs::get(graph).nodes) {
      sources.insert(sources.end(), node->dependencies.begin(), node->dependencies.end());
      targets.resize(sources.size(), node);
    }
    size_t capacity = deref(count);
    list(sources, from, edges, &capacity);
    list(targets, to, nullptr, count);
  });
}

cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                         cudaGraphEdgeData *edges, size_t *count) {
  return entry([&] { list(Nodes::get(node).dependencies, nodes, edges, count); });
}

cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node, cudaGraphNode_t *nodes,
                                           cudaGraphEdgeData *edges, size_t *count) {
  return entry([&] { list(Nodes::get(node).dependents, nodes, edges, count); });
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, const cudaGraphEdgeData *,
                                     size_t count) {
  return entry([&] { changeEdges(Graphs::get(graph), from, to, count, true); });
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, const cudaGraphEdgeData *,
                                        size_t count) {
  return entry([&] { changeEdges(Graphs::get(graph), from, to, count, false); });
}

cudaError_t cudaGraphDebugDotPrint(cudaGraph_t graph, const char *path, unsigned) {
  return entry([&] { Graphs::get(graph).printDot(&deref(path)); });
}

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *handle,
                                             cudaGraph_t graphHandle, unsigned initialValue,
                                             unsigned flags) {
  return entry([&] {
    Graph &graph = Graphs::get(graphHandle);
    require(handle && !(flags & ~cudaGraphCondAssignDefault));
    const auto condition = std::make_shared<Condition>();
    if (flags)
      condition->valueAtLaunch = initialValue;
    *handle = Conditions::add(condition);
    graph.conditions.push_back(condition);
    graph.retained.emplace_back(condition.get(),
                                [added = *handle](void *) { Conditions::remove(added); });
  });
}

void cudaGraphSetConditional(cudaGraphConditionalHandle handle, unsigned value) {
  entry([&] { Conditions::get(handle).value = value; });
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t handle,
                                 unsigned long long flags) {
  return entry([&](Context &) {
    Capture::forbidUnsafeCall();
    require(exec && flags < 2 * cudaGraphInstantiateFlagUseNodePriority);
    Graph &graph = Graphs::get(handle);
    require(std::ranges::all_of(graph.conditions, &Condition::hasNode));
    require(!(flags & cudaGraphInstantiateFlagDeviceLaunch) &&
                (!graph.isUnique() || graph.executable.expired()),
            cudaErrorNotSupported);
    const auto executable =
        std::make_shared<Executable>(graph, flags & ~cudaGraphInstantiateFlagUpload);
    if (graph.isUnique())
      graph.executable = executable;
    *exec = Executables::add(executable);
  });
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *exec, cudaGraph_t graph,
                                          unsigned long long flags) {
  return cudaGraphInstantiate(exec, graph, flags);
}

cudaError_t cudaGraphInstantiateWithParams(cudaGraphExec_t *exec, cudaGraph_t graph,
                                           cudaGraphInstantiateParams *params) {
  if (!params)
    return noteError(cudaErrorInvalidValue);
  const cudaError_t error = cudaGraphInstantiate(exec, graph, params->flags);
  params->errNode_out = nullptr;
  params->result_out = error ? cudaGraphInstantiateError : cudaGraphInstantiateSuccess;
  return error;
}

cudaError_t cudaGraphExecGetFlags(cudaGraphExec_t exec, unsigned long long *flags) {
  return entry([&] { deref(flags) = Executables::get(exec).flags; });
}

cudaError_t cudaGraphUpload(cudaGraphExec_t exec, cudaStream_t handle) {
  return entry([&] {
    Stream &stream = Stream::resolve(handle);
    Capture::forbidUseOf(stream);
    reclaimingMemory(stream.context, [&] { Executables::get(exec).upload(); });
  });
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t exec, cudaStream_t handle) {
  return entry([&] {
    Stream &stream = Stream::resolve(handle);
    Capture::forbidUseOf(stream);
    reclaimingMemory(stream.context, [&] { Executables::get(exec).launch(stream); });
    stream.finishLaunch();
  });
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t exec) {
  return entry([&] {
    Capture::forbidUnsafeCall();
    Executables::remove(exec);
  });
}

cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *result) {
  return entry([&] {
    deref(result) = {cudaGraphExecUpdateError, nullptr, nullptr};
    *result = Executables::get(exec).update(Graphs::get(graph));
    require(result->result == cudaGraphExecUpdateSuccess, cudaErrorGraphExecUpdateFailure);
  });
}

cudaError_t cudaGraphNodeGetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node, unsigned *enabled) {
  return entry([&] { deref(enabled) = Executables::get(exec).node(node).enabled; });
}

cudaError_t cudaGraphNodeSetEnabled(cudaGraphExec_t exec, cudaGraphNode_t node, unsigned enabled) {
  return entry([&] { Executables::get(exec).setEnabled(node, enabled); });
}

cudaError_t cudaDeviceGraphMemTrim(int device) {
  return entry([&] {
    checkDevice(device);
    GraphMemory::trim(device);
  });
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute,
                                           void *value) {
  return entry([&] {
    checkDevice(device);
    deref(static_cast<uint64_t *>(value)) = GraphMemory::attribute(device, attribute);
  });
}

cudaError_t cudaDeviceSetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute,
                                           void *value) {
  return entry([&] {
    checkDevice(device);
    require(deref(static_cast<uint64_t *>(value)) == 0);
    GraphMemory::resetPeak(device, attribute);
  });
}

cudaError_t cudaUserObjectCreate(cudaUserObject_t *object, void *pointer, cudaHostFn_t destroy,
                                 unsigned references, unsigned flags) {
  return entry([&] {
    require(object && destroy && references && flags == cudaUserObjectNoDestructorSync);
    *object = UserObjects::add(std::make_shared<UserObject>(pointer, destroy, references));
  });
}

cudaError_t cudaUserObjectRetain(cudaUserObject_t object, unsigned count) {
  return entry([&] {
    require(count);
    UserObjects::get(object).references += count;
  });
}

cudaError_t cudaUserObjectRelease(cudaUserObject_t object, unsigned count) {
  return entry([&] { release(object, count); });
}

cudaError_t cudaGraphRetainUserObject(cudaGraph_t graphHandle, cudaUserObject_t handle,
                                      unsigned count, unsigned flags) {
  return entry([&] {
    Graph &graph = Graphs::get(graphHandle);
    UserObject &object = UserObjects::get(handle);
    require(count && !(flags & ~cudaGraphUserObjectMove) && (!flags || count <= object.references));
    if (!flags)
      object.references += count;
    for (unsigned i = 0; i < count; ++i)
      graph.retained.emplace_back(&object,
                                  [handle](void *) { entry([&] { release(handle, 1); }); });
  });
}

cudaError_t cudaGraphReleaseUserObject(cudaGraph_t graph, cudaUserObject_t handle, unsigned count) {
  return entry([&] {
    const UserObject *object = &UserObjects::get(handle);
    std::erase_if(Graphs::get(graph).retained, [&](const std::shared_ptr<void> &held) {
      const bool released = held.get() == object && count;
      count -= released;
      return released;
    });
  });
}
