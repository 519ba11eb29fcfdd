// A graph, arranged so that launching it is cheap. Its nodes, and those of its child graphs, are
// put in one topological order. A node that is ordered with every other is a step of its own, and
// the nodes between two such are one step of Branches. Consecutive steps form one command of the
// stream, so the cost of submitting a launch does not depend on how many there are.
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
  /// The graph's roots follow the task `entry`, if there is one.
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
