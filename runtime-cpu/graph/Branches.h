// Runs nodes of a graph that may run concurrently.
//
// They normally run one at a time, each on all cores, which is fastest. But a node may be waiting,
// through memory or an event, for one that comes later in that order. So the monitor thread watches
// them. If no node has ended for a while and another could start, it gives that one to a worker.
#pragma once

#include "runtime-cpu/stream/Event.h"

namespace cucc::runtime {

using Step = std::function<void(Context &)>;

/// What a node does in a launch. At most one of `step`, `awaited` and `recorded` is set.
struct Task {
  bool hasEvent() const { return awaited || recorded; }

  Step step = nullptr;
  bool mayWait = false;     ///< A guess, which decides how soon other tasks start beside it.
  bool needsWorker = false; ///< It must not run on a thread of the program.
  std::shared_ptr<Event> awaited = nullptr, recorded = nullptr;
};

/// Tasks are numbered so that `from < to`.
struct Edge {
  uint32_t from, to;
};

class Branches {
public:
  Branches(std::vector<Task> tasks, std::span<const Edge> edges);

  /// For each task with an event, what it does in one launch.
  using EventSteps = std::map<uint32_t, std::function<void()>>;
  /// A launch binds its events when it is submitted, not when it runs. This does so, and the result
  /// must be passed to run().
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
