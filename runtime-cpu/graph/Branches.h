// Runs nodes of a graph that may run concurrently.
//
// The nodes normally run one at a time, each on all cores, which is fastest. But a node may be
// waiting, through memory or an event, for a node that comes later in that order, which would
// deadlock. So the monitor thread watches the run. If no node has ended for a while and another
// node is ready, the monitor hands the ready node to a worker.
#pragma once

#include "runtime-cpu/stream/Event.h"

namespace cucc::runtime {

using Step = std::function<void(Context &)>;

/// The action of one node in a launch. At most one of `step`, `awaited` and `recorded` is set.
struct Task {
  bool hasEvent() const { return awaited || recorded; }

  Step step = nullptr;
  /// Whether the task is likely to wait for other work. This guess decides how soon other tasks are
  /// started alongside it.
  bool mayWait = false;
  bool needsWorker = false; ///< Whether the task must stay off the program's own threads.
  std::shared_ptr<Event> awaited = nullptr, recorded = nullptr;
};

/// Tasks are numbered so that `from < to`.
struct Edge {
  uint32_t from, to;
};

class Branches {
public:
  Branches(std::vector<Task> tasks, std::span<const Edge> edges);

  /// Maps each task that has an event to its action in one launch.
  using EventSteps = std::map<uint32_t, std::function<void()>>;
  /// Binds the tasks' events for one launch. This must happen when the launch is submitted, not
  /// when it runs. The result must be passed to run().
  EventSteps bindEvents(Context &context) const;
  void run(Context &context, const EventSteps &eventSteps = {}) const;

  const std::vector<Task> tasks;

private:
  struct Launched;
  class Run;
  class SharedRun;

  std::vector<std::vector<uint32_t>> dependents;
};

} // namespace cucc::runtime
