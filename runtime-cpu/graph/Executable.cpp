#include "runtime-cpu/graph/Executable.h"

#include "runtime-cpu/graph/Plan.h"

namespace cucc::runtime {
namespace {

cudaGraphExecUpdateResultInfo compareShapes(const Graph &old, const Graph &graph);

cudaGraphExecUpdateResult compareWork(const Work &old, const Work &work) {
  if (old.index() != work.index())
    return cudaGraphExecUpdateErrorNodeTypeChanged;
  if (const auto *child = std::get_if<ChildGraphWork>(&work))
    return compareShapes(*std::get<ChildGraphWork>(old).graph, *child->graph).result;
  return cudaGraphExecUpdateSuccess;
}

/// Checks that two graphs have the same topology and node types. Nodes are paired by the order in
/// which they were created.
cudaGraphExecUpdateResultInfo compareShapes(const Graph &old, const Graph &graph) {
  if (old.nodes.size() != graph.nodes.size())
    return {cudaGraphExecUpdateErrorTopologyChanged, nullptr, nullptr};
  std::unordered_map<const Node *, const Node *> counterparts;
  for (size_t i = 0; i < old.nodes.size(); ++i)
    counterparts[graph.nodes[i]] = old.nodes[i];
  for (const Node *node : graph.nodes) {
    const Node &counterpart = *counterparts[node];
    if (!std::ranges::is_permutation(node->dependencies, counterpart.dependencies, {},
                                     [&](const Node *from) { return counterparts[from]; }))
      return {cudaGraphExecUpdateErrorTopologyChanged, node->handle, nullptr};
    if (const cudaGraphExecUpdateResult result = compareWork(counterpart.work, node->work))
      return {result, node->handle, nullptr};
  }
  return {cudaGraphExecUpdateSuccess, nullptr, nullptr};
}

} // namespace

Executable::Executable(const Graph &graph, unsigned long long flags)
    : flags(flags), snapshot(adopt(graph.clone())), plan(std::make_shared<Plan>(*snapshot)) {}

const Plan &Executable::currentPlan() {
  if (!plan)
    plan = std::make_shared<Plan>(*snapshot);
  return *plan;
}

void Executable::launch(Stream &stream) {
  const std::lock_guard lock(mutex);
  for (const std::shared_ptr<Module> &module : currentPlan().modules)
    require(module->isLoaded, cudaErrorInvalidDeviceFunction,
            "the library that held one of the graph's kernels has been closed");
  const bool usesMemory = !plan->memory.isEmpty();
  if (usesMemory)
    plan->memory.noteLaunch(flags & cudaGraphInstantiateFlagAutoFreeOnLaunch);

  // Launches of one graph never overlap.
  stream.ordered().pushWait(lastLaunch);
  plan->pushTo(stream);
  lastLaunch = stream.syncPoint();
  if (usesMemory)
    plan->memory.noteEnd(lastLaunch);
}

void Executable::upload() {
  const std::lock_guard lock(mutex);
  currentPlan().memory.reserve();
}

void Executable::replace(cudaGraphNode_t original, Work work) {
  const std::lock_guard lock(mutex);
  Node &copy = snapshot->copyOf(original);
  require(compareWork(copy.work, work) == cudaGraphExecUpdateSuccess,
          "a node of an executable graph must keep its type, and a child graph its topology");
  copy.work = std::move(work);
  plan = nullptr;
}

void Executable::setEnabled(cudaGraphNode_t original, bool enabled) {
  const std::lock_guard lock(mutex);
  Node &copy = snapshot->copyOf(original);
  require(typeOf(copy.work) <= cudaGraphNodeTypeMemset,
          "only kernel, memcpy and memset nodes can be enabled or disabled");
  copy.enabled = enabled;
  plan = nullptr;
}

cudaGraphExecUpdateResultInfo Executable::update(const Graph &graph) {
  const std::lock_guard lock(mutex);
  const cudaGraphExecUpdateResultInfo outcome = compareShapes(*snapshot, graph);
  if (outcome.result != cudaGraphExecUpdateSuccess)
    return outcome;
  for (size_t i = 0; i < graph.nodes.size(); ++i)
    snapshot->nodes[i]->work = graph.nodes[i]->work;
  snapshot->retained = graph.retained;
  plan = nullptr;
  return outcome;
}

} // namespace cucc::runtime
