// The topology of graphs, executable graphs, and the resources that graphs own. Every edge is
// treated as a full dependency, so cudaGraphEdgeData is ignored.
#include "runtime-cpu/api/entry/Entry.h"

#include "runtime-cpu/api/Reclaim.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/engine/Block.h"
#include "runtime-cpu/graph/Capture.h"

using namespace cucc::runtime;

namespace {

void create(cudaGraph_t &graph, unsigned flags) {
  requireNoFlags(flags);
  graph = Graph::create().handle;
}

void cloneGraph(cudaGraph_t &copy, const Graph &graph) {
  require(!graph.isUnique(), cudaErrorNotSupported,
          "a graph with allocation, free or conditional nodes cannot be cloned");
  copy = graph.clone().handle;
}

void destroy(Graph &graph) {
  require(!graph.isOwned, "the graph belongs to a node");
  require(!Capture::isBuilding(graph.handle), cudaErrorIllegalState,
          "a stream is being captured into the graph");
  Graphs::remove(graph.handle);
}

void destroyNode(Node &node) { node.graph.remove(node); }
void findInClone(cudaGraphNode_t &found, cudaGraphNode_t node, const Graph &clone) {
  found = clone.copyOf(node).handle;
}
void getNodeType(const Node &node, cudaGraphNodeType &type) { type = typeOf(node.work); }
void printDot(const Graph &graph, const char *path, unsigned) {
  graph.printDot(&deref(path, "the path must not be null"));
}

// Nodes and edges

/// If `handles` is null, this only counts the nodes. Otherwise `count` is the capacity of the
/// arrays, and becomes the number of nodes that fit. The rest of `handles` is set to null.
void list(const std::vector<Node *> &nodes, cudaGraphNode_t *handles, cudaGraphEdgeData *edges,
          size_t &count) {
  const size_t capacity = count;
  count = handles ? std::min(capacity, nodes.size()) : nodes.size();
  for (size_t i = 0; handles && i < capacity; ++i) {
    handles[i] = i < nodes.size() ? nodes[i]->handle : nullptr;
    if (edges)
      edges[i] = {};
  }
}

void listNodes(const Graph &graph, cudaGraphNode_t *nodes, size_t &count) {
  list(graph.nodes, nodes, nullptr, count);
}

void listRoots(const Graph &graph, cudaGraphNode_t *nodes, size_t &count) {
  std::vector<Node *> roots = graph.nodes;
  std::erase_if(roots, [](const Node *node) { return !node->dependencies.empty(); });
  list(roots, nodes, nullptr, count);
}

void listEdges(const Graph &graph, cudaGraphNode_t *from, cudaGraphNode_t *to,
               cudaGraphEdgeData *edges, size_t &count) {
  require(!from == !to, "the arrays of sources and targets must both be given, or neither");
  std::vector<Node *> sources, targets;
  for (Node *node : graph.nodes) {
    sources.insert(sources.end(), node->dependencies.begin(), node->dependencies.end());
    targets.resize(sources.size(), node);
  }
  size_t capacity = count;
  list(sources, from, edges, capacity);
  list(targets, to, nullptr, count);
}

void listDependencies(const Node &node, cudaGraphNode_t *nodes, cudaGraphEdgeData *edges,
                      size_t &count) {
  list(node.dependencies, nodes, edges, count);
}
void listDependents(const Node &node, cudaGraphNode_t *nodes, cudaGraphEdgeData *edges,
                    size_t &count) {
  list(node.dependents, nodes, edges, count);
}

/// Checks all the edges before it changes any.
void changeEdges(const Graph &graph, const cudaGraphNode_t *from, const cudaGraphNode_t *to,
                 const cudaGraphEdgeData *, size_t count, bool isAdding) {
  require(!count || (from && to), "the arrays of nodes must not be null");
  require(isAdding || !graph.hasMemoryNodes, cudaErrorNotSupported,
          "a graph with allocation or free nodes cannot lose an edge");
  std::set<std::pair<Node *, Node *>> edges;
  for (size_t i = 0; i < count; ++i) {
    Node *source = &graph.own(from[i]), *target = &graph.own(to[i]);
    require(source != target, "a node cannot depend on itself");
    require(edges.emplace(source, target).second, "an edge is given twice");
    const bool exists = std::ranges::count(target->dependencies, source);
    require(exists != isAdding, isAdding ? "the edge already exists" : "the edge does not exist");
  }
  for (size_t i = 0; i < count; ++i)
    (isAdding ? Graph::connect : Graph::disconnect)(graph.own(from[i]), graph.own(to[i]));
}

// The conditions of conditional nodes

void createCondition(cudaGraphConditionalHandle &handle, Graph &graph, unsigned initialValue,
                     unsigned flags) {
  requireKnownFlags(flags, cudaGraphCondAssignDefault);
  const auto condition = std::make_shared<Condition>();
  if (flags)
    condition->valueAtLaunch = initialValue;
  handle = Conditions::add(condition);
  graph.conditions.push_back(condition);
  graph.retained.emplace_back(condition.get(), [handle](void *) { Conditions::remove(handle); });
}

void createDriverCondition(cudaGraphConditionalHandle &handle, Graph &graph, CUcontext,
                           unsigned initialValue, unsigned flags) {
  createCondition(handle, graph, initialValue, flags);
}

void setCondition(cudaGraphConditionalHandle handle, unsigned value) {
  Conditions::get(handle).value = value;
}

// Executable graphs

void instantiate(Context &, cudaGraphExec_t &handle, Graph &graph, uint64_t flags) {
  Capture::forbidUnsafeCall();
  requireKnownFlags(flags, 2 * cudaGraphInstantiateFlagUseNodePriority - 1);
  require(std::ranges::all_of(graph.conditions, &Condition::hasNode),
          "a conditional handle of the graph has no node");
  require(!(flags & cudaGraphInstantiateFlagDeviceLaunch), cudaErrorNotSupported,
          "launching a graph from a kernel is not supported");
  require(!graph.isUnique() || graph.executable.expired(), cudaErrorNotSupported,
          "a graph with allocation, free or conditional nodes has only one executable at a time");
  const auto executable =
      std::make_shared<Executable>(graph, flags & ~cudaGraphInstantiateFlagUpload);
  if (graph.isUnique())
    graph.executable = executable;
  handle = Executables::add(executable);
}

/// This checks its own arguments, because `params` must report any refusal.
void instantiateWithParams(Convention convention, cudaGraphExec_t *handle, cudaGraph_t graph,
                           cudaGraphInstantiateParams &params) {
  params.errNode_out = nullptr;
  params.result_out = cudaGraphInstantiateError;
  Context &context = Caller::self().usableContext(convention.api);
  instantiate(context, deref(handle, "the place for the executable graph is null"),
              Graphs::get(graph), params.flags);
  params.result_out = cudaGraphInstantiateSuccess;
}

void destroyExecutable(cudaGraphExec_t executable) {
  Capture::forbidUnsafeCall();
  Executables::remove(executable);
}

void getFlags(const Executable &executable, unsigned long long &flags) { flags = executable.flags; }

void upload(Executable &executable, Stream &stream) {
  Capture::forbidUseOf(stream);
  reclaimingMemory(stream.context, [&] { executable.upload(); });
}

void launch(Executable &executable, Stream &stream) {
  require(!Block::running(), cudaErrorNotSupported,
          "launching a graph from a kernel is not supported");
  Capture::forbidUseOf(stream);
  reclaimingMemory(stream.context, [&] { executable.launch(stream); });
  stream.finishLaunch();
}

void update(cudaGraphExec_t executable, cudaGraph_t graph, cudaGraphExecUpdateResultInfo &result) {
  // The program sees this result if the next line refuses a handle.
  result = {cudaGraphExecUpdateError, nullptr, nullptr};
  result = Executables::get(executable).update(Graphs::get(graph));
  require(result.result == cudaGraphExecUpdateSuccess, cudaErrorGraphExecUpdateFailure,
          "the graph differs from the executable graph in more than its nodes' parameters");
}

void getEnabled(const Executable &executable, cudaGraphNode_t node, unsigned &isEnabled) {
  isEnabled = executable.node(node).enabled;
}
void setEnabled(Executable &executable, cudaGraphNode_t node, unsigned isEnabled) {
  executable.setEnabled(node, isEnabled);
}

// The memory of allocation nodes

void trimMemory(int device) {
  checkDevice(device);
  GraphMemory::trim(device);
}

void getMemoryAttribute(int device, cudaGraphMemAttributeType attribute, void *value) {
  checkDevice(device);
  deref(static_cast<uint64_t *>(value), "the place for the value is null") =
      GraphMemory::attribute(device, attribute);
}

void setMemoryAttribute(int device, cudaGraphMemAttributeType attribute, void *value) {
  checkDevice(device);
  require(value && *static_cast<uint64_t *>(value) == 0, "a high watermark can only be set to 0");
  GraphMemory::resetPeak(device, attribute);
}

// User objects

using UserObjects = Handles<UserObject, cudaUserObject_t, cudaErrorInvalidValue>;

void createObject(cudaUserObject_t &object, void *pointer, cudaHostFn_t destroy,
                  unsigned references, unsigned flags) {
  require(destroy, "the destructor must not be null");
  require(references, "the number of references must not be 0");
  require(flags == cudaUserObjectNoDestructorSync, "the flags must be NoDestructorSync");
  object = UserObjects::add(std::make_shared<UserObject>(pointer, destroy, references));
}

void retainObject(cudaUserObject_t object, unsigned count) {
  require(count, "the number of references must not be 0");
  UserObjects::get(object).references += count;
}

void requireReferences(const UserObject &object, unsigned count) {
  require(count && count <= object.references,
          "the number of references must be from 1 to as many as the object has");
}

void releaseObject(cudaUserObject_t handle, unsigned count) {
  UserObject &object = UserObjects::get(handle);
  requireReferences(object, count);
  if ((object.references -= count) == 0)
    UserObjects::remove(handle);
}

void retainInGraph(Graph &graph, cudaUserObject_t handle, unsigned count, unsigned flags) {
  UserObject &object = UserObjects::get(handle);
  requireKnownFlags(flags, cudaGraphUserObjectMove);
  if (flags)
    requireReferences(object, count);
  else
    retainObject(handle, count);
  // The program may wrongly have released the graph's references itself.
  const auto releaseIfLive = [handle](void *) {
    if (UserObjects::find(handle))
      releaseObject(handle, 1);
  };
  for (unsigned i = 0; i < count; ++i)
    graph.retained.emplace_back(&object, releaseIfLive);
}

void releaseFromGraph(Graph &graph, cudaUserObject_t handle, unsigned count) {
  const UserObject *object = &UserObjects::get(handle);
  std::erase_if(graph.retained, [&](const std::shared_ptr<void> &held) {
    const bool isReleased = held.get() == object && count;
    count -= isReleased;
    return isReleased;
  });
}

} // namespace

CUCC_SHARED_IN_CONTEXT(cudaGraphCreate, cuGraphCreate, 10000, create)
CUCC_SHARED(cudaGraphClone, cuGraphClone, 10000, cloneGraph)
CUCC_SHARED(cudaGraphDestroy, cuGraphDestroy, 10000, destroy)
CUCC_SHARED(cudaGraphDestroyNode, cuGraphDestroyNode, 10000, destroyNode)
CUCC_SHARED(cudaGraphNodeFindInClone, cuGraphNodeFindInClone, 10000, findInClone)
CUCC_SHARED(cudaGraphNodeGetType, cuGraphNodeGetType, 10000, getNodeType)
CUCC_SHARED(cudaGraphDebugDotPrint, cuGraphDebugDotPrint, 11030, printDot)

CUCC_SHARED(cudaGraphGetNodes, cuGraphGetNodes, 10000, listNodes)
CUCC_SHARED(cudaGraphGetRootNodes, cuGraphGetRootNodes, 10000, listRoots)
CUCC_SHARED(cudaGraphGetEdges, cuGraphGetEdges, 12030, listEdges)
CUCC_SHARED(cudaGraphNodeGetDependencies, cuGraphNodeGetDependencies, 12030, listDependencies)
CUCC_SHARED(cudaGraphNodeGetDependentNodes, cuGraphNodeGetDependentNodes, 12030, listDependents)
CUCC_SHARED(cudaGraphAddDependencies, cuGraphAddDependencies, 12030, changeEdges, true)
CUCC_SHARED(cudaGraphRemoveDependencies, cuGraphRemoveDependencies, 12030, changeEdges, false)

CUCC_RUNTIME(cudaGraphConditionalHandleCreate, createCondition)
CUCC_DRIVER(cuGraphConditionalHandleCreate, 12030, createDriverCondition)
CUCC_RUNTIME(cudaGraphSetConditional, setCondition)

CUCC_RUNTIME(cudaGraphInstantiate, instantiate)
CUCC_SHARED(cudaGraphInstantiateWithFlags, cuGraphInstantiateWithFlags, 11040, instantiate)
CUCC_SHARED_TWINS(cudaGraphInstantiateWithParams, cuGraphInstantiateWithParams, ptsz, 12000,
                  instantiateWithParams)
CUCC_SHARED(cudaGraphExecDestroy, cuGraphExecDestroy, 10000, destroyExecutable)
CUCC_SHARED(cudaGraphExecGetFlags, cuGraphExecGetFlags, 12000, getFlags)
CUCC_SHARED_TWINS(cudaGraphUpload, cuGraphUpload, ptsz, 11010, upload)
CUCC_SHARED_TWINS(cudaGraphLaunch, cuGraphLaunch, ptsz, 10000, launch)
CUCC_SHARED(cudaGraphExecUpdate, cuGraphExecUpdate, 12000, update)
CUCC_SHARED(cudaGraphNodeGetEnabled, cuGraphNodeGetEnabled, 11060, getEnabled)
CUCC_SHARED(cudaGraphNodeSetEnabled, cuGraphNodeSetEnabled, 11060, setEnabled)

CUCC_SHARED(cudaDeviceGraphMemTrim, cuDeviceGraphMemTrim, 11040, trimMemory)
CUCC_SHARED(cudaDeviceGetGraphMemAttribute, cuDeviceGetGraphMemAttribute, 11040, getMemoryAttribute)
CUCC_SHARED(cudaDeviceSetGraphMemAttribute, cuDeviceSetGraphMemAttribute, 11040, setMemoryAttribute)

CUCC_SHARED(cudaUserObjectCreate, cuUserObjectCreate, 11030, createObject)
CUCC_SHARED(cudaUserObjectRetain, cuUserObjectRetain, 11030, retainObject)
CUCC_SHARED(cudaUserObjectRelease, cuUserObjectRelease, 11030, releaseObject)
CUCC_SHARED(cudaGraphRetainUserObject, cuGraphRetainUserObject, 11030, retainInGraph)
CUCC_SHARED(cudaGraphReleaseUserObject, cuGraphReleaseUserObject, 11030, releaseFromGraph)
