// An instantiated graph: a snapshot that can be updated, and a plan of it that launches share.
//
// The plan runs the nodes one at a time, each on all cores. A run of nodes is one command of the
// stream, so a launch costs the same however many there are.
#pragma once

#include "runtime-cpu/graph/Graph.h"

namespace cucc::runtime {

class Executable {
public:
  Executable(const Graph &graph, unsigned long long flags);

  void launch(Stream &stream);

  /// The snapshot's copy of a node of the original graph.
  const Node &node(cudaGraphNode_t original) const { return snapshot->copyOf(original); }
  void replace(cudaGraphNode_t original, Work work);
  void setEnabled(cudaGraphNode_t original, bool enabled);
  /// Takes the parameters of a graph of the same shape. Changes nothing if it has another.
  cudaGraphExecUpdateResultInfo update(const Graph &graph);

  const unsigned long long flags;

private:
  struct Plan;

  OwnedGraph snapshot;
  std::mutex mutex;
  std::shared_ptr<const Plan> plan; ///< Null after a change.
  Mark lastLaunch;
};
using Executables = Handles<Executable, cudaGraphExec_t, cudaErrorInvalidValue>;

} // namespace cucc::runtime
