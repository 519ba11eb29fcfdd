// Making, reading and changing the nodes of graphs. A function from a call's arguments to a kind of
// work gives three entry points: one adds a node, one changes it, one changes an executable's copy.
#include "runtime-cpu/api/Entry.h"

#include "runtime-cpu/api/runtime/Symbols.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/graph/Executable.h"

using namespace cucc::runtime;

namespace {

/// A kernel's attributes are not among its parameters.
Work replacing(const Work &old, Work work) {
  require(old.index() == work.index());
  require(!std::holds_alternative<AllocationWork>(work) && !std::holds_alternative<FreeWork>(work),
          cudaErrorNotSupported);
  if (auto *kernel = std::get_if<KernelWork>(&work)) {
    kernel->attributes = std::get<KernelWork>(old).attributes;
    if (std::get<KernelWork>(old).launch.cooperative)
      kernel->launch.makeCooperative();
  }
  return work;
}

template <auto kMake> struct Form;
template <class Kind, class... Parameters, Kind (*kMake)(Parameters...)> struct Form<kMake> {
  static cudaError_t add(cudaGraphNode_t *node, cudaGraph_t graphHandle,
                         const cudaGraphNode_t *after, size_t count, Parameters... arguments) {
    return entry([&](Context &) {
      require(node);
      Graph &graph = Graphs::get(graphHandle);
      *node = graph.add(kMake(arguments...), spanOf(after, count)).handle;
    });
  }

  static cudaError_t set(cudaGraphNode_t handle, Parameters... arguments) {
    return entry([&](Context &) {
      Node &node = Nodes::get(handle);
      node.work = replacing(node.work, kMake(arguments...));
    });
  }

  static cudaError_t setInExecutable(cudaGraphExec_t exec, cudaGraphNode_t node,
                                     Parameters... arguments) {
    return entry([&](Context &) {
      Executable &executable = Executables::get(exec);
      executable.replace(node, replacing(executable.node(node).work, kMake(arguments...)));
    });
  }
};

template <class Kind>
cudaError_t getDescription(cudaGraphNode_t node, decltype(Kind::description) *description) {
  return entry([&] { deref(description) = Nodes::get(node).as<Kind>().description; });
}

template <class Kind> Kind described(const decltype(Kind::description) *description) {
  return Kind(deref(description));
}

template <class Kind> Kind ofEvent(cudaEvent_t event) { return Kind(event); }

EmptyWork empty() { return {}; }

KernelWork kernel(const cudaKernelNodeParams *params) {
  require(params);
  const Launch launch(params->func, params->gridDim, params->blockDim, params->sharedMemBytes);
  return {launch, Arguments(launch.function->kernel, params->kernelParams, params->extra)};
}

CopyWork copy1D(void *to, const void *from, size_t bytes, cudaMemcpyKind kind) {
  return CopyWork(describeCopy(to, from, bytes, kind));
}

CopyWork copyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset,
                      cudaMemcpyKind kind) {
  return CopyWork(describeCopyToSymbol(symbol, from, bytes, offset, kind));
}

CopyWork copyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset,
                        cudaMemcpyKind kind) {
  return CopyWork(describeCopyFromSymbol(to, symbol, bytes, offset, kind));
}

ChildGraphWork childGraph(cudaGraph_t child) {
  require(!Graphs::get(child).isUnique(), cudaErrorNotSupported);
  return {adopt(Graphs::get(child).clone())};
}

AllocationWork allocation(cudaMemAllocNodeParams *params) {
  const cudaMemPoolProps &properties = deref(params).poolProps;
  require(properties.allocType == cudaMemAllocationTypePinned &&
          properties.location.type == cudaMemLocationTypeDevice);
  checkDevice(properties.location.id);
  return {properties.location.id, params->bytesize, &params->dptr};
}

FreeWork freeing(void *pointer) { return {GraphMemory::at(pointer)}; }

ConditionalWork conditional(cudaConditionalNodeParams &params) {
  const unsigned mostBodies = params.type == cudaGraphCondTypeIf      ? 2
                              : params.type == cudaGraphCondTypeWhile ? 1
                                                                      : UINT_MAX;
  ConditionalWork work{Conditions::share(params.handle), params.type, {}, {}};
  require(params.type <= cudaGraphCondTypeSwitch && params.size && params.size <= mostBodies &&
          !std::exchange(work.condition->hasNode, true));
  for (unsigned i = 0; i < params.size; ++i)
    work.bodyHandles.push_back(work.bodies.emplace_back(adopt(Graph::create())).handle);
  params.phGraph_out = work.bodyHandles.data();
  return work;
}

Work anyKind(cudaGraphNodeParams *params) {
  switch (static_cast<int>(deref(params).type)) {
  case cudaGraphNodeTypeKernel: {
    const auto &[function, grid, block, sharedBytes, arguments, extra] = params->kernel;
    const cudaKernelNodeParams converted{function, grid, block, sharedBytes, arguments, extra};
    return kernel(&converted);
  }
  case cudaGraphNodeTypeMemcpy:
    return CopyWork(params->memcpy.copyParams);
  case cudaGraphNodeTypeMemset:
    return FillWork(params->memset);
  case cudaGraphNodeTypeHost:
    return HostWork(params->host);
  case cudaGraphNodeTypeGraph:
    if (params->graph.ownership == cudaGraphChildGraphOwnershipMove)
      return ChildGraphWork{adopt(Graphs::get(params->graph.graph))};
    return childGraph(params->graph.graph);
  case cudaGraphNodeTypeEmpty:
    return empty();
  case cudaGraphNodeTypeWaitEvent:
    return WaitWork(params->eventWait.event);
  case cudaGraphNodeTypeEventRecord:
    return RecordWork(params->eventRecord.event);
  case cudaGraphNodeTypeMemAlloc:
    return allocation(&params->alloc);
  case cudaGraphNodeTypeMemFree:
    return freeing(params->free.dptr);
  case cudaGraphNodeTypeConditional:
    return conditional(params->conditional);
  case StreamWork::kType: {
    const auto &batch = reinterpret_cast<CUgraphNodeParams *>(params)->memOp;
    require(Caller::self().inDriverCall && !batch.flags);
    return StreamWork{StreamOperations(spanOf(batch.paramArray, batch.count)), batch.ctx};
  }
  default:
    refuse(cudaErrorNotSupported);
  }
}

} // namespace

#define CUCC_NODE(adder, setter, make)                                                             \
  CUCC_EXPORT_AS(cudaGraphAdd##adder, Form<make>::add)                                             \
  CUCC_EXPORT_AS(cudaGraph##setter, Form<make>::set)                                               \
  CUCC_EXPORT_AS(cudaGraphExec##setter, Form<make>::setInExecutable)

CUCC_NODE(KernelNode, KernelNodeSetParams, kernel)
CUCC_NODE(MemcpyNode, MemcpyNodeSetParams, described<CopyWork>)
CUCC_NODE(MemcpyNode1D, MemcpyNodeSetParams1D, copy1D)
CUCC_NODE(MemcpyNodeToSymbol, MemcpyNodeSetParamsToSymbol, copyToSymbol)
CUCC_NODE(MemcpyNodeFromSymbol, MemcpyNodeSetParamsFromSymbol, copyFromSymbol)
CUCC_NODE(MemsetNode, MemsetNodeSetParams, described<FillWork>)
CUCC_NODE(HostNode, HostNodeSetParams, described<HostWork>)
CUCC_NODE(EventRecordNode, EventRecordNodeSetEvent, ofEvent<RecordWork>)
CUCC_NODE(EventWaitNode, EventWaitNodeSetEvent, ofEvent<WaitWork>)
CUCC_EXPORT_AS(cudaGraphAddEmptyNode, Form<empty>::add)
CUCC_EXPORT_AS(cudaGraphAddChildGraphNode, Form<childGraph>::add)
CUCC_EXPORT_AS(cudaGraphAddMemAllocNode, Form<allocation>::add)
CUCC_EXPORT_AS(cudaGraphAddMemFreeNode, Form<freeing>::add)
CUCC_EXPORT_AS(cudaGraphExecChildGraphNodeSetParams, Form<childGraph>::setInExecutable)
CUCC_EXPORT_AS(cudaGraphNodeSetParams, Form<anyKind>::set)
CUCC_EXPORT_AS(cudaGraphExecNodeSetParams, Form<anyKind>::setInExecutable)

CUCC_EXPORT_AS(cudaGraphMemcpyNodeGetParams, getDescription<CopyWork>)
CUCC_EXPORT_AS(cudaGraphMemsetNodeGetParams, getDescription<FillWork>)
CUCC_EXPORT_AS(cudaGraphHostNodeGetParams, getDescription<HostWork>)
CUCC_EXPORT_AS(cudaGraphEventRecordNodeGetEvent, getDescription<RecordWork>)
CUCC_EXPORT_AS(cudaGraphEventWaitNodeGetEvent, getDescription<WaitWork>)

cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                             const cudaGraphEdgeData *, size_t count, cudaGraphNodeParams *params) {
  return Form<anyKind>::add(node, graph, after, count, params);
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams *params) {
  return entry([&] {
    require(!std::holds_alternative<LibraryWork>(Nodes::get(node).work),
            cudaErrorInvalidDeviceFunction);
    auto &work = Nodes::get(node).as<KernelWork>();
    require(work.module->isLoaded, cudaErrorInvalidDeviceFunction);
    const Launch &launch = work.launch;
    const cucc::abi::Kernel &code = launch.function->kernel;
    work.argumentPointers.resize(code.parameterCount);
    for (uint32_t i = 0; i < code.parameterCount; ++i)
      work.argumentPointers[i] = &work.parameters[code.parameters[i].offset];
    const Function &original = launch.function->original;
    const void *handle = Caller::self().inDriverCall ? &original : original.hostAddress;
    deref(params) = {const_cast<void *>(handle),
                     {launch.grid.x, launch.grid.y, launch.grid.z},
                     {launch.block.x, launch.block.y, launch.block.z},
                     launch.sharedBytes,
                     work.argumentPointers.data(),
                     nullptr};
  });
}

cudaError_t cudaGraphKernelNodeGetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute,
                                            cudaLaunchAttributeValue *value) {
  return entry([&] {
    auto &work = Nodes::get(node).as<KernelWork>();
    work.attributes[cudaLaunchAttributeCooperative].cooperative = work.launch.cooperative;
    deref(value) = work.attributes[attribute];
  });
}

cudaError_t cudaGraphKernelNodeSetAttribute(cudaGraphNode_t node, cudaLaunchAttributeID attribute,
                                            const cudaLaunchAttributeValue *value) {
  return entry([&] {
    auto &work = Nodes::get(node).as<KernelWork>();
    work.launch.apply(attribute, deref(value));
    work.attributes[attribute] = *value;
  });
}

cudaError_t cudaGraphKernelNodeCopyAttributes(cudaGraphNode_t to, cudaGraphNode_t from) {
  return entry([&] {
    auto &target = Nodes::get(to).as<KernelWork>();
    target = std::get<KernelWork>(replacing(Nodes::get(from).work, target));
  });
}

cudaError_t cudaGraphChildGraphNodeGetGraph(cudaGraphNode_t node, cudaGraph_t *child) {
  return entry([&] { deref(child) = Nodes::get(node).as<ChildGraphWork>().graph.handle; });
}

cudaError_t cudaGraphMemAllocNodeGetParams(cudaGraphNode_t node, cudaMemAllocNodeParams *params) {
  return entry([&] {
    const GraphMemory &memory = *Nodes::get(node).as<AllocationWork>().memory;
    deref(params) = {{cudaMemAllocationTypePinned,
                      cudaMemHandleTypeNone,
                      {cudaMemLocationTypeDevice, memory.range.device()},
                      nullptr,
                      0,
                      0,
                      {}},
                     nullptr,
                     0,
                     memory.bytes,
                     memory.range.start};
  });
}

cudaError_t cudaGraphMemFreeNodeGetParams(cudaGraphNode_t node, void *pointer) {
  return entry([&] {
    deref(static_cast<void **>(pointer)) = Nodes::get(node).as<FreeWork>().memory->range.start;
  });
}
