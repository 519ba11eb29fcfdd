// An instantiated graph. It holds a snapshot of the graph, which can be updated, and a Plan of the
// snapshot, which its launches share.
#pragma once

#include "runtime-cpu/graph/Graph.h"

namespace cucc::runtime {

class Plan;

class Executable {
public:
  Executable(const Graph &graph, unsigned long long flags);

  void launch(Stream &stream);
  /// Reserves the memory that a launch would need.
  void upload();

  /// The snapshot's copy of a node of the original graph.
  const Node &node(cudaGraphNode_t original) const { return snapshot->copyOf(original); }
  void replace(cudaGraphNode_t original, Work work);
  void setEnabled(cudaGraphNode_t original, bool enabled);
  /// Copies the node parameters of `graph` into the snapshot. Changes nothing if the two differ in
  /// topology.
  cudaGraphExecUpdateResultInfo update(const Graph &graph);

  const unsigned long long flags;

private:
  /// Returns the plan, rebuilding it if the snapshot has changed. The caller must hold the lock.
  const Plan &currentPlan();
  OwnedGraph snapshot;
  std::mutex mutex;
  std::shared_ptr<const Plan> plan; ///< Null after a change, until it is next needed.
  SyncPoint lastLaunch;
};
using Executables = Handles<Executable, cudaGraphExec_t, cudaErrorInvalidValue>;

} // namespace cucc::runtime
