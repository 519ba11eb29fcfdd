#include "runtime-cpu/graph/Plan.h"

#include "runtime-cpu/engine/RunTransfer.h"
#include "runtime-cpu/engine/TimeLimit.h"

namespace cucc::runtime {
namespace {

template <class... Cases> struct Overloaded : Cases... {
  using Cases::operator()...;
};

template <class Transfer> Task taskFor(const Transfer &transfer) {
  return {[transfer](Context &) { runTransfer(transfer); }};
}

void runSteps(const std::vector<Step> &steps, Context &context) {
  for (const Step &step : steps)
    if (!context.error())
      step(context);
}

void runWhile(const Condition &condition, const std::vector<Step> &body, Context &context) {
  const OpenEndedWork openEnded;
  const TimeLimit limit;
  while (condition.value && !context.error()) {
    if (limit.hasPassed() && context.fail(cudaErrorLaunchTimeout))
      report("a graph's while node is still running after CUCC_TIMEOUT");
    runSteps(body, context);
  }
}

/// Finds the bottlenecks: the tasks that must run either before or after each other task. Tasks are
/// numbered in topological order, so every earlier task has a path to task t if each of them has a
/// dependent numbered t or less. The test for the later tasks is symmetric.
std::vector<bool> findBottlenecks(uint32_t count, std::span<const Edge> edges) {
  std::vector<int64_t> firstDependent(count, count), lastDependency(count, -1);
  for (const auto [from, to] : edges) {
    firstDependent[from] = std::min<int64_t>(firstDependent[from], to);
    lastDependency[to] = std::max<int64_t>(lastDependency[to], from);
  }
  std::vector<bool> isBottleneck(count);
  for (int64_t index = 0, latest = 0; index < count; ++index) {
    isBottleneck[index] = latest <= index;
    latest = std::max(latest, firstDependent[index]);
  }
  for (int64_t index = count, earliest = count; index-- > 0;) {
    isBottleneck[index] = isBottleneck[index] && earliest >= index;
    earliest = std::min(earliest, lastDependency[index]);
  }
  return isBottleneck;
}

} // namespace

struct Plan::Tasks {
  uint32_t add(Task task) {
    list.push_back(std::move(task));
    return list.size() - 1;
  }

  std::vector<Task> list;
  std::vector<Edge> edges; ///< Sorted by `to`.
};

Plan::Plan(const Graph &graph) {
  commands = commandsOf(graph);
  Steps &first = commands.front().steps;
  for (const std::shared_ptr<Condition> &condition : conditions)
    if (condition->valueAtLaunch)
      first.emplace(first.begin(),
                    [condition](Context &) { condition->value = *condition->valueAtLaunch; });
}

Plan::Commands Plan::commandsOf(const Graph &graph) {
  Tasks tasks;
  tasks.list.reserve(graph.nodes.size());
  addNodes(graph, std::nullopt, tasks);
  const uint32_t count = tasks.list.size();
  const std::vector<bool> isBottleneck = findBottlenecks(count, tasks.edges);
  Commands result(1);
  auto edge = tasks.edges.begin();
  for (uint32_t begin = 0, end = 1; begin < count; begin = end++) {
    if (isBottleneck[begin]) {
      append(result, std::move(tasks.list[begin]));
      continue;
    }
    while (end < count && !isBottleneck[end])
      ++end;
    std::vector<Edge> within;
    for (; edge != tasks.edges.end() && edge->to < end; ++edge)
      if (edge->from >= begin)
        within.push_back({edge->from - begin, edge->to - begin});
    appendBranches(result, std::span(tasks.list).subspan(begin, end - begin), within);
  }
  return result;
}

void Plan::addNodes(const Graph &graph, std::optional<uint32_t> entry, Tasks &tasks) {
  retained.insert(retained.end(), graph.retained.begin(), graph.retained.end());
  for (Node *node : graph.inOrder()) {
    node->task = tasks.add(node->enabled ? taskOf(node->work) : Task());
    for (const Node *dependency : node->dependencies)
      tasks.edges.push_back({dependency->task, node->task});
    if (entry && node->dependencies.empty())
      tasks.edges.push_back({*entry, node->task});
    // A child graph is inlined between two empty tasks, which serve as its entry and exit.
    if (const auto *child = std::get_if<ChildGraphWork>(&node->work);
        child && !child->graph->nodes.empty()) {
      addNodes(*child->graph, node->task, tasks);
      node->task = tasks.add({});
      for (const Node *inner : child->graph->nodes)
        if (inner->dependents.empty())
          tasks.edges.push_back({inner->task, node->task});
    }
  }
}

Task Plan::taskOf(const Work &work) {
  const auto onWorker = [](Step step) {
    return Task{.step = std::move(step), .mayWait = true, .needsWorker = true};
  };
  return std::visit(
      Overloaded{
          [](const EmptyWork &) { return Task(); }, [](const ChildGraphWork &) { return Task(); },
          [&](const KernelWork &kernel) {
            modules.insert(kernel.module);
            return Task{[launch = kernel.launch, parameters = kernel.parameters](Context &context) {
                          launch.run(context, parameters.data());
                        },
                        kernel.module->isLoaded &&
                            kernel.launch.function->kernel.flags & abi::kWaits};
          },
          [](const LibraryWork &call) { return Task{call.run}; },
          [](const CopyWork &copy) { return taskFor(copy.transfer); },
          [](const FillWork &fill) { return taskFor(fill.transfer); },
          [&](const HostWork &host) {
            return onWorker([call = host.description](Context &) {
              Stream::runHostFunction([&] { call.fn(call.userData); });
            });
          },
          [&](const StreamWork &batch) {
            return onWorker([list = batch.operations](Context &context) { list.run(context); });
          },
          [](const WaitWork &wait) { return Task{.mayWait = true, .awaited = wait.event}; },
          [](const RecordWork &record) { return Task{.recorded = record.event}; },
          [&](const AllocationWork &allocation) {
            ++memoryNodes;
            memory.noteAllocation(allocation.memory);
            return Task();
          },
          [&](const FreeWork &freeing) {
            ++memoryNodes;
            memory.noteFree(freeing.memory);
            return Task{[freed = freeing.memory](Context &) { freed->discardIfOverReserve(); }};
          },
          [&](const ConditionalWork &conditional) { return taskOf(conditional); }},
      work);
}

Task Plan::taskOf(const ConditionalWork &work) {
  conditions.push_back(work.condition);
  std::vector<Steps> bodies;
  bodies.reserve(work.bodies.size());
  for (const OwnedGraph &graph : work.bodies) {
    const size_t memoryNodesBefore = memoryNodes;
    Commands body = commandsOf(*graph);
    require(body.size() == 1 && !body[0].needsWorker && memoryNodes == memoryNodesBefore,
            "a conditional node's body may hold only kernels, copies, fills and graphs of those");
    bodies.push_back(std::move(body[0].steps));
  }
  return {
      [condition = work.condition, type = work.type, bodies = std::move(bodies)](Context &context) {
        if (type == cudaGraphCondTypeWhile)
          return runWhile(*condition, bodies[0], context);
        // The bodies of an if node are "then" and "else". Those of a switch are numbered.
        const unsigned chosen =
            type == cudaGraphCondTypeIf ? !condition->value : condition->value.load();
        if (chosen < bodies.size())
          runSteps(bodies[chosen], context);
      }};
}

void Plan::append(Commands &commands, Task task) {
  if (task.hasEvent()) {
    commands.push_back({.awaited = std::move(task.awaited), .recorded = std::move(task.recorded)});
  } else if (task.step) {
    if (commands.back().hasEvent())
      commands.emplace_back();
    commands.back().steps.push_back(std::move(task.step));
    commands.back().needsWorker |= task.needsWorker;
  }
}

void Plan::appendBranches(Commands &commands, std::span<Task> tasks, std::span<const Edge> edges) {
  const bool needsWorker = std::ranges::any_of(tasks, &Task::needsWorker);
  const auto branches = std::make_shared<const Branches>(
      std::vector(std::move_iterator(tasks.begin()), std::move_iterator(tasks.end())), edges);
  if (std::ranges::any_of(branches->tasks, &Task::hasEvent))
    commands.push_back({.needsWorker = needsWorker, .branchesWithEvents = branches});
  else
    append(commands, {.step = [branches](Context &context) { branches->run(context); },
                      .needsWorker = needsWorker});
}

void Plan::pushTo(Stream &stream) const {
  Context &context = stream.context;
  for (const Command &command : commands) {
    const auto push = [&](auto action) {
      return command.needsWorker ? stream.pushForWorker(std::move(action))
                                 : stream.push(std::move(action));
    };
    if (command.awaited)
      command.awaited->makeWait(stream);
    else if (command.recorded)
      command.recorded->record(stream);
    else if (const Branches *branches = command.branchesWithEvents.get())
      push([kept = shared_from_this(), branches, &context, events = branches->bindEvents(context)] {
        branches->run(context, events);
      });
    else
      push([kept = shared_from_this(), &command, &context] { runSteps(command.steps, context); });
  }
}

} // namespace cucc::runtime
