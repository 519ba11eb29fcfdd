#include "runtime-cpu/graph/Executable.h"

#include "runtime-cpu/engine/Grid.h"
#include "runtime-cpu/engine/TimeLimit.h"

namespace cucc::runtime {
namespace {

using Steps = std::vector<std::function<void(Context &)>>;

void runSteps(const Steps &steps, Context &context) {
  for (const auto &step : steps)
    if (!context.error())
      step(context);
}

void runWhile(const Condition &condition, const Steps &body, Context &context) {
  for (const TimeLimit limit; condition.value && !context.error(); runSteps(body, context))
    if (limit.hasPassed() && context.fail(cudaErrorLaunchTimeout))
      report("a graph's while node is still running after CUCC_TIMEOUT");
}

cudaGraphExecUpdateResultInfo compareShapes(const Graph &old, const Graph &graph);

cudaGraphExecUpdateResult compareWork(const Work &old, const Work &work) {
  if (old.index() != work.index())
    return cudaGraphExecUpdateErrorNodeTypeChanged;
  if (const auto *child = std::get_if<ChildGraphWork>(&work))
    return compareShapes(*std::get<ChildGraphWork>(old).graph, *child->graph).result;
  return cudaGraphExecUpdateSuccess;
}

/// Nodes correspond by the order in which they were created.
cudaGraphExecUpdateResultInfo compareShapes(const Graph &old, const Graph &graph) {
  if (old.nodes.size() != graph.nodes.size())
    return {cudaGraphExecUpdateErrorTopologyChanged, nullptr, nullptr};
  std::unordered_map<const Node *, const Node *> counterparts;
  for (size_t i = 0; i < old.nodes.size(); ++i)
    counterparts[graph.nodes[i]] = old.nodes[i];
  for (const Node *node : graph.nodes) {
    const Node &counterpart = *counterparts[node];
    if (!std::ranges::is_permutation(node->dependencies, counterpart.dependencies, {},
                                     [&](const Node *from) { return counterparts[from]; }))
      return {cudaGraphExecUpdateErrorTopologyChanged, node->handle, nullptr};
    if (const cudaGraphExecUpdateResult result = compareWork(counterpart.work, node->work))
      return {result, node->handle, nullptr};
  }
  return {cudaGraphExecUpdateSuccess, nullptr, nullptr};
}

} // namespace

struct Executable::Plan {
  /// Exactly one of the members is used.
  struct Command {
    Steps steps = {}, blockingSteps = {};
    std::shared_ptr<Event> awaited = nullptr, recorded = nullptr;
  };

  explicit Plan(const Graph &graph) {
    addNodes(graph);
    for (const std::shared_ptr<Condition> &condition : conditions)
      if (condition->valueAtLaunch)
        commands.front().steps.emplace(commands.front().steps.begin(), [condition](Context &) {
          condition->value = *condition->valueAtLaunch;
        });
  }

  std::vector<Command> commands{1};
  /// What its nodes allocate or free, and whether the first and the last of them allocate it.
  struct Use {
    bool startsAllocating, endsAllocated;
  };
  std::map<std::shared_ptr<GraphMemory>, Use> memories;
  std::set<std::shared_ptr<Module>> modules;

private:
  Plan() = default;

  void addNodes(const Graph &graph) {
    retained.insert(retained.end(), graph.retained.begin(), graph.retained.end());
    for (const Node *node : graph.inOrder())
      if (node->enabled)
        std::visit([this](const auto &work) { add(work); }, node->work);
  }

  void addStep(Steps::value_type step) {
    if (const Command &last = commands.back();
        !last.blockingSteps.empty() || last.awaited || last.recorded)
      commands.emplace_back();
    commands.back().steps.push_back(std::move(step));
  }

  void addBlockingStep(Steps::value_type step) {
    commands.push_back({.blockingSteps = {std::move(step)}});
  }

  void noteUse(const std::shared_ptr<GraphMemory> &memory, bool allocates) {
    memories.emplace(memory, Use{allocates, allocates}).first->second.endsAllocated = allocates;
  }

  void add(const EmptyWork &) {}
  void add(const KernelWork &work) {
    modules.insert(work.module);
    addStep([launch = work.launch, parameters = work.parameters](Context &context) {
      Grid::runTree(context, launch, parameters.data());
    });
  }
  void add(const LibraryWork &work) { addStep(work.run); }
  void add(const CopyWork &work) {
    addStep([copy = work.transfer](Context &context) { copy.run(context.device); });
  }
  void add(const FillWork &work) {
    addStep([fill = work.transfer](Context &context) { fill.run(context.device); });
  }
  void add(const HostWork &work) {
    addBlockingStep([call = work.description](Context &) { call.fn(call.userData); });
  }
  void add(const StreamWork &work) {
    addBlockingStep([operations = work.operations](Context &context) { operations.run(context); });
  }
  void add(const ChildGraphWork &work) { addNodes(*work.graph); }
  void add(const WaitWork &work) { commands.push_back({.awaited = work.event}); }
  void add(const RecordWork &work) { commands.push_back({.recorded = work.event}); }
  void add(const AllocationWork &work) { noteUse(work.memory, true); }
  void add(const FreeWork &work) { noteUse(work.memory, false); }

  void add(const ConditionalWork &work) {
    conditions.push_back(work.condition);
    std::vector<Steps> bodies;
    bodies.reserve(work.bodies.size());
    for (const OwnedGraph &body : work.bodies)
      bodies.push_back(stepsOfBody(*body));
    addStep([condition = work.condition, type = work.type,
             bodies = std::move(bodies)](Context &context) {
      if (type == cudaGraphCondTypeWhile)
        return runWhile(*condition, bodies[0], context);
      const unsigned chosen =
          type == cudaGraphCondTypeIf ? !condition->value : condition->value.load();
      if (chosen < bodies.size())
        runSteps(bodies[chosen], context);
    });
  }

  /// A body may hold only kernels, copies, fills and other graphs.
  Steps stepsOfBody(const Graph &graph) {
    Plan body;
    body.addNodes(graph);
    require(body.commands.size() == 1 && body.memories.empty());
    modules.merge(body.modules);
    conditions.insert(conditions.end(), body.conditions.begin(), body.conditions.end());
    retained.insert(retained.end(), body.retained.begin(), body.retained.end());
    return std::move(body.commands[0].steps);
  }

  std::vector<std::shared_ptr<Condition>> conditions;
  std::vector<std::shared_ptr<void>> retained;
};

Executable::Executable(const Graph &graph, unsigned long long flags)
    : flags(flags), snapshot(adopt(graph.clone())), plan(std::make_shared<Plan>(*snapshot)) {}

void Executable::launch(Stream &stream) {
  const std::lock_guard lock(mutex);
  if (!plan)
    plan = std::make_shared<Plan>(*snapshot);
  for (const std::shared_ptr<Module> &module : plan->modules)
    require(module->isLoaded, cudaErrorInvalidDeviceFunction);
  for (const auto &[memory, use] : plan->memories)
    require(!use.startsAllocating || flags & cudaGraphInstantiateFlagAutoFreeOnLaunch ||
            !memory->isAllocated());
  for (const auto &[memory, use] : plan->memories)
    memory->setAllocated(use.endsAllocated);

  // Launches of one graph never overlap.
  stream.ordered().pushWait(lastLaunch);
  Context &context = stream.context;
  for (const Plan::Command &command : plan->commands) {
    if (command.awaited)
      command.awaited->holdBack(stream);
    else if (command.recorded)
      command.recorded->record(stream);
    else if (!command.blockingSteps.empty())
      stream.pushHostFunction([kept = plan, &command, &context](cudaError_t) {
        runSteps(command.blockingSteps, context);
      });
    else
      stream.push([kept = plan, &command, &context] { runSteps(command.steps, context); });
  }
  lastLaunch = stream.mark();
}

void Executable::replace(cudaGraphNode_t original, Work work) {
  const std::lock_guard lock(mutex);
  Node &copy = snapshot->copyOf(original);
  require(compareWork(copy.work, work) == cudaGraphExecUpdateSuccess);
  copy.work = std::move(work);
  plan = nullptr;
}

void Executable::setEnabled(cudaGraphNode_t original, bool enabled) {
  const std::lock_guard lock(mutex);
  Node &copy = snapshot->copyOf(original);
  require(typeOf(copy.work) <= cudaGraphNodeTypeMemset);
  copy.enabled = enabled;
  plan = nullptr;
}

cudaGraphExecUpdateResultInfo Executable::update(const Graph &graph) {
  const std::lock_guard lock(mutex);
  const cudaGraphExecUpdateResultInfo outcome = compareShapes(*snapshot, graph);
  if (outcome.result != cudaGraphExecUpdateSuccess)
    return outcome;
  for (size_t i = 0; i < graph.nodes.size(); ++i)
    snapshot->nodes[i]->work = graph.nodes[i]->work;
  snapshot->retained = graph.retained;
  plan = nullptr;
  return outcome;
}

} // namespace cucc::runtime
