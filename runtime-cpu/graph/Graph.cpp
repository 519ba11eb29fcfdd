#include "runtime-cpu/graph/Graph.h"

#include "runtime-cpu/schedule/ScheduleRng.h"
#include "runtime-cpu/support/Assert.h"
#include "runtime-cpu/support/Sanitizers.h"

#include <fstream>
#include <iomanip>
#include <unordered_set>

namespace cucc::runtime {

OwnedGraph::OwnedGraph(const OwnedGraph &other) : OwnedGraph(adopt(other->clone())) {}

OwnedGraph::~OwnedGraph() {
  if (handle)
    Graphs::remove(handle);
}

Graph &OwnedGraph::operator*() const { return Graphs::get(handle); }

OwnedGraph adopt(Graph &graph) {
  require(!graph.isOwned, "the graph already belongs to a node");
  graph.isOwned = true;
  return OwnedGraph(graph.handle);
}

Graph &Graph::create() {
  const auto graph = std::make_shared<Graph>();
  graph->handle = Graphs::add(graph);
  return *graph;
}

Graph::~Graph() {
  for (const Node *node : nodes)
    Nodes::remove(node->handle);
}

Graph &Graph::clone() const {
  Graph &copy = create();
  copy.retained = retained;
  for (const Node *node : nodes) {
    Node &added = copy.append(node->work);
    added.original = node->handle;
    copy.copies[node->handle] = &added;
  }
  for (const Node *node : nodes)
    for (const Node *dependency : node->dependencies)
      connect(copy.copyOf(dependency->handle), copy.copyOf(node->handle));
  return copy;
}

Node &Graph::add(Work work, std::span<const cudaGraphNode_t> dependencies) {
  std::vector<const Node *> followed;
  followed.reserve(dependencies.size());
  for (cudaGraphNode_t dependency : dependencies)
    followed.push_back(&own(dependency));
  require(std::set(followed.begin(), followed.end()).size() == followed.size(),
          "a node's dependencies must be distinct");
  auto *allocation = std::get_if<AllocationWork>(&work);
  const auto *freeing = std::get_if<FreeWork>(&work);
  hasMemoryNodes |= allocation || freeing;
  require(!freeing || freed.insert(freeing->memory.get()).second,
          "a graph may free an allocation only once");
  if (allocation) {
    allocation->memory =
        GraphMemory::create(placeAllocation(*allocation, followed), allocation->bytes);
    allocated.insert(allocation->memory.get());
    *std::exchange(allocation->result, nullptr) = allocation->memory->range.start;
  }
  // Memory that another graph allocated is not reused here, because that graph's next launch needs
  // it again.
  const bool vacates = freeing && allocated.contains(freeing->memory.get());
  Node &node = append(std::move(work));
  if (vacates)
    vacated.emplace(&node, node.as<FreeWork>().memory->range);
  for (cudaGraphNode_t dependency : dependencies)
    connect(own(dependency), node);
  return node;
}

Node &Graph::append(Work work) {
  const auto node = std::make_shared<Node>(Node{*this, std::move(work)});
  node->handle = Nodes::add(node);
  return *nodes.emplace_back(node.get());
}

/// Returns `nodes` and their ancestors, nearest first, as far as a bounded search finds them.
static std::vector<const Node *> nearAncestors(std::vector<const Node *> nodes) {
  constexpr size_t kMostSearched = 1024; // Keeps the building of a graph linear in its size.
  std::unordered_set<const Node *> seen(nodes.begin(), nodes.end());
  for (size_t i = 0; i < std::min(nodes.size(), kMostSearched); ++i)
    for (const Node *dependency : nodes[i]->dependencies)
      if (seen.insert(dependency).second)
        nodes.push_back(dependency);
  return nodes;
}

/// Returns the first run of adjacent ranges that can hold `bytes`, or an empty span.
static std::span<GraphRange *> findRun(std::span<GraphRange *> ranges, size_t bytes) {
  for (size_t first = 0, last = 0; last < ranges.size(); ++last) {
    if (last && ranges[last - 1]->end() != ranges[last]->start)
      first = last;
    if (std::cmp_greater_equal(ranges[last]->end() - ranges[first]->start, bytes))
      return ranges.subspan(first, last + 1 - first);
  }
  return {};
}

GraphRange Graph::placeAllocation(const AllocationWork &work,
                                  const std::vector<const Node *> &followed) {
  require(work.bytes, "an allocation node's size must not be 0");
  if (vacated.empty())
    return GraphRange::inNewBlock(work.device, work.bytes);
  // A sanitizer knows only the bounds of blocks, so when one is active an allocation must fill its
  // whole block.
  const bool needsWholeBlock = observerOf(Topic::Memory) || hasAddressSanitizer();
  std::vector<GraphRange *> ranges;
  for (const Node *ancestor : nearAncestors(followed))
    if (const auto found = vacated.find(ancestor);
        found != vacated.end() && found->second.bytes && found->second.device() == work.device &&
        (!needsWholeBlock || found->second.bytes == work.bytes))
      ranges.push_back(&found->second);
  std::ranges::sort(ranges, {}, &GraphRange::start);
  const std::span<GraphRange *> run = findRun(ranges, work.bytes);
  if (run.empty())
    return GraphRange::inNewBlock(work.device, work.bytes);
  GraphRange taken{run.front()->block, run.front()->start, 0};
  for (GraphRange *range : run) {
    CUCC_ASSERT(range->block == taken.block, "the heap leaves a gap between blocks");
    const size_t part =
        std::min(range->bytes, alignUp(work.bytes, GraphMemory::kAlignment) - taken.bytes);
    taken.bytes += part;
    range->start += part;
    range->bytes -= part;
  }
  return taken;
}

void Graph::remove(Node &node) {
  require(!hasMemoryNodes, cudaErrorNotSupported,
          "a graph with allocation or free nodes cannot lose a node");
  for (Node *dependency : node.dependencies)
    std::erase(dependency->dependents, &node);
  for (Node *dependent : node.dependents)
    std::erase(dependent->dependencies, &node);
  std::erase(nodes, &node);
  copies.erase(node.original);
  Nodes::remove(node.handle);
}

Node &Graph::own(cudaGraphNode_t node) const {
  Node &found = Nodes::get(node);
  require(&found.graph == this, "the node belongs to another graph");
  return found;
}

Node &Graph::copyOf(cudaGraphNode_t original) const {
  const auto found = copies.find(original);
  require(found != copies.end(),
          "the node was not in the graph when that was cloned or instantiated");
  return *found->second;
}

void Graph::connect(Node &from, Node &to) {
  from.dependents.push_back(&to);
  to.dependencies.push_back(&from);
}

void Graph::disconnect(Node &from, Node &to) {
  std::erase(from.dependents, &to);
  std::erase(to.dependencies, &from);
}

std::vector<Node *> Graph::inOrder() const {
  std::optional<ScheduleRng> rng = ScheduleRng::next();
  std::map<cudaGraphNode_t, Node *> ready; // Handles are ordered by their age.
  for (Node *node : nodes)
    if (node->dependencies.empty())
      ready.emplace(node->handle, node);
  std::unordered_map<const Node *, size_t> satisfied;
  std::vector<Node *> order;
  while (!ready.empty()) {
    constexpr size_t kMostChoices = 64; // Bounded because std::next takes linear time.
    const size_t skipped = rng ? rng->later(std::min(ready.size(), kMostChoices)) : 0;
    order.push_back(ready.extract(std::next(ready.begin(), skipped)).mapped());
    for (Node *dependent : order.back()->dependents)
      if (++satisfied[dependent] == dependent->dependencies.size())
        ready.emplace(dependent->handle, dependent);
  }
  require(order.size() == nodes.size(), "the graph has a cycle");
  return order;
}

void Graph::printDot(const char *path) const {
  constexpr const char *kLabels[] = {
      "EMPTY",      "KERNEL",       "MEMCPY",    "MEMSET",   "HOST",        "MEM_OP", "GRAPH",
      "EVENT_WAIT", "EVENT_RECORD", "MEM_ALLOC", "MEM_FREE", "CONDITIONAL", "KERNEL"};
  static_assert(std::size(kLabels) == std::variant_size_v<Work>);
  std::ofstream file(path);
  file << "digraph dot {\n";
  for (const Node *node : nodes) {
    const auto *kernel = std::get_if<KernelWork>(&node->work);
    const bool isNamed = kernel && kernel->module->isLoaded;
    file << "  \"" << node->handle << "\" [label="
         << std::quoted(isNamed ? kernel->launch.function->kernel.name
                                : kLabels[node->work.index()])
         << "];\n";
    for (const Node *dependent : node->dependents)
      file << "  \"" << node->handle << "\" -> \"" << dependent->handle << "\";\n";
  }
  file << "}\n" << std::flush;
  require(file.good(), cudaErrorOperatingSystem, "the file cannot be written");
}

} // namespace cucc::runtime
