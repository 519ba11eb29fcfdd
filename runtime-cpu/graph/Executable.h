// An instantiated graph: a snapshot that can be updated, and a plan of it that launches share.
#pragma once

#include "runtime-cpu/graph/Graph.h"

namespace cucc::runtime {

class Plan;

class Executable {
public:
  Executable(const Graph &graph, unsigned long long flags);

  void launch(Stream &stream);
  /// Reserves the memory that a launch would.
  void upload();

  /// The snapshot's copy of a node of the original graph.
  const Node &node(cudaGraphNode_t original) const { return snapshot->copyOf(original); }
  void replace(cudaGraphNode_t original, Work work);
  void setEnabled(cudaGraphNode_t original, bool enabled);
  /// Takes the parameters of a graph with the same topology. With another topology it changes
  /// nothing.
  cudaGraphExecUpdateResultInfo update(const Graph &graph);

  const unsigned long long flags;

private:
  /// The caller holds the lock.
  const Plan &currentPlan();
  OwnedGraph snapshot;
  std::mutex mutex;
  std::shared_ptr<const Plan> plan; ///< It is null after a change, until it is next needed.
  SyncPoint lastLaunch;
};
using Executables = Handles<Executable, cudaGraphExec_t, cudaErrorInvalidValue>;

} // namespace cucc::runtime
