// A plan is a graph arranged so that launching it is cheap. The graph's nodes, including those of
// its child graphs, are put in one topological order. A node that cannot run concurrently with any
// other node (a bottleneck) becomes a step of its own. The nodes between two bottlenecks become a
// single step, which Branches runs. Consecutive steps form one stream command, so the cost of
// submitting a launch does not depend on the number of steps.
#pragma once

#include "runtime-cpu/graph/Branches.h"
#include "runtime-cpu/graph/Graph.h"

namespace cucc::runtime {

class Plan : public std::enable_shared_from_this<Plan> {
public:
  explicit Plan(const Graph &graph);

  void pushTo(Stream &stream) const;

  GraphMemoryUse memory;
  std::set<std::shared_ptr<Module>> modules;

private:
  using Steps = std::vector<Step>;
  struct Tasks;

  /// A command holds either steps or one of the three pointers.
  struct Command {
    bool hasEvent() const { return awaited || recorded || branchesWithEvents; }

    Steps steps = {};
    bool needsWorker = false;
    std::shared_ptr<Event> awaited = nullptr, recorded = nullptr;
    std::shared_ptr<const Branches> branchesWithEvents = nullptr;
  };
  using Commands = std::vector<Command>;

  Commands commandsOf(const Graph &graph);
  /// Appends a task for each node of `graph`. If `entry` is given, the graph's roots depend on that
  /// task.
  void addNodes(const Graph &graph, std::optional<uint32_t> entry, Tasks &tasks);
  Task taskOf(const Work &work);
  Task taskOf(const ConditionalWork &work);
  static void append(Commands &commands, Task task);
  static void appendBranches(Commands &commands, std::span<Task> tasks,
                             std::span<const Edge> edges);

  Commands commands;
  std::vector<std::shared_ptr<Condition>> conditions;
  std::vector<std::shared_ptr<void>> retained;
  size_t memoryNodes = 0;
};

} // namespace cucc::runtime
