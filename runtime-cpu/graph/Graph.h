// A graph as the program builds it. As in CUDA, a graph may be used by only one thread at a time.
#pragma once

#include "runtime-cpu/graph/Work.h"

namespace cucc::runtime {

struct Node {
  template <class Kind> Kind &as() {
    return deref(std::get_if<Kind>(&work), "the node is not of the type that this call takes");
  }

  Graph &graph;
  Work work;
  cudaGraphNode_t handle = nullptr;
  cudaGraphNode_t original = nullptr; ///< In a clone, the node that this one was copied from.
  bool enabled = true;
  uint32_t task = 0; ///< The node's task number in the Plan that is being built.
  std::vector<Node *> dependencies = {}, dependents = {};
};
using Nodes = Handles<Node, cudaGraphNode_t, cudaErrorInvalidValue>;

/// A cudaUserObject_t. It is destroyed once the program and all graphs have released it.
class UserObject {
public:
  UserObject(void *pointer, cudaHostFn_t destroy, unsigned references)
      : references(references), pointer(pointer), destroy(destroy) {}
  ~UserObject() { destroy(pointer); }

  std::atomic<unsigned> references; ///< The references that the program and graphs hold.

private:
  void *pointer;
  cudaHostFn_t destroy;
};

class Graph {
public:
  static Graph &create();
  Graph() = default;
  Graph(const Graph &) = delete;
  ~Graph();

  /// Returns a copy of the graph. This does not check isUnique(), because the runtime must copy
  /// unique graphs even though the program may not.
  Graph &clone() const;
  /// A graph with allocation, free or conditional nodes is unique: it may have only one executable
  /// at a time.
  bool isUnique() const { return hasMemoryNodes || !conditions.empty(); }
  /// Adds a node. An allocation node may reuse the memory that one of its ancestors frees.
  Node &add(Work work, std::span<const cudaGraphNode_t> dependencies);
  void remove(Node &node);
  /// Looks up a node's handle, and refuses a node of another graph.
  Node &own(cudaGraphNode_t node) const;
  /// The copy of `original` in this clone.
  Node &copyOf(cudaGraphNode_t original) const;
  static void connect(Node &from, Node &to);
  static void disconnect(Node &from, Node &to);

  /// Returns the nodes in a topological order, which follows the order of creation unless the
  /// schedule is shuffled. Refuses a cycle.
  std::vector<Node *> inOrder() const;
  void printDot(const char *path) const;

  cudaGraph_t handle = nullptr;
  bool isOwned = false; ///< Whether a node owns the graph. If so, the program may not destroy it.
  std::vector<Node *> nodes;
  /// The conditions and user objects that the graph keeps alive. Its clones and launches keep them
  /// alive too.
  std::vector<std::shared_ptr<void>> retained;
  std::vector<std::shared_ptr<Condition>> conditions; ///< The conditions created for this graph.
  bool hasMemoryNodes = false;                        ///< If set, no node or edge may be removed.
  std::weak_ptr<void> executable;

private:
  Node &append(Work work);
  GraphRange placeAllocation(const AllocationWork &work, const std::vector<const Node *> &followed);

  std::unordered_map<cudaGraphNode_t, Node *> copies;
  std::set<const GraphMemory *> allocated, freed;
  /// For each free node, the addresses that no later node has taken.
  std::unordered_map<const Node *, GraphRange> vacated;
};
using Graphs = Handles<Graph, cudaGraph_t, cudaErrorInvalidValue>;

/// Marks a graph as belonging to a node.
OwnedGraph adopt(Graph &graph);

} // namespace cucc::runtime
