// Adding, changing and reading the nodes of graphs. Each kind of node has a function that builds
// its Work from a call's arguments. The template Form derives three core functions from it: `add`
// adds a node, `set` changes a node, and `setInExecutable` changes an executable graph's copy of a
// node.
#include "runtime-cpu/api/entry/Entry.h"

#include "runtime-cpu/api/Copies.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/module/Instances.h"

using namespace cucc::runtime;

namespace {

/// Returns `work`, ready to take the place of `old`. A kernel node keeps its attributes.
Work replacing(const Work &old, Work work) {
  require(old.index() == work.index(), "the node is of another type");
  require(!std::holds_alternative<AllocationWork>(work) && !std::holds_alternative<FreeWork>(work),
          cudaErrorNotSupported, "an allocation or free node cannot be changed");
  if (auto *kernel = std::get_if<KernelWork>(&work)) {
    kernel->attributes = std::get<KernelWork>(old).attributes;
    if (std::get<KernelWork>(old).launch.cooperative)
      kernel->launch.makeCooperative();
  }
  return work;
}

/// `kMake` returns the work, or the description from which a `Kind` of work is constructed.
template <auto kMake, class Kind = Work> struct Form;
template <class Made, class... Parameters, Made (*kMake)(Parameters...), class Kind>
struct Form<kMake, Kind> {
  static void add(cudaGraphNode_t &node, Graph &graph, const cudaGraphNode_t *after, size_t count,
                  Parameters... parameters) {
    node = graph.add(Kind(kMake(parameters...)), spanOf(after, count)).handle;
  }

  static void addWithEdges(cudaGraphNode_t &node, Graph &graph, const cudaGraphNode_t *after,
                           const cudaGraphEdgeData *, size_t count, Parameters... parameters) {
    add(node, graph, after, count, parameters...);
  }

  static void set(Node &node, Parameters... parameters) {
    node.work = replacing(node.work, Kind(kMake(parameters...)));
  }

  static void setInExecutable(Executable &executable, cudaGraphNode_t node,
                              Parameters... parameters) {
    executable.replace(node, replacing(executable.node(node).work, Kind(kMake(parameters...))));
  }
};

// Making each kind of work

template <class Kind> Kind described(const decltype(Kind::description) &description) {
  return Kind(description);
}
template <class Kind> Kind ofEvent(cudaEvent_t event) { return Kind(event); }
EmptyWork empty() { return {}; }

/// A CUfunction runs in its own context, and any other kernel in `context` or else the current one.
KernelWork kernelIn(CUcontext context, const cudaKernelNodeParams &params) {
  const Launch launch(params.func, params.gridDim, params.blockDim, params.sharedMemBytes);
  Context &target = launch.context ? *launch.context
                    : context      ? Context::fromHandle(context)
                                   : currentContext();
  return {launch.in(target), Arguments(launch.function->kernel, params.kernelParams, params.extra)};
}
KernelWork kernel(const cudaKernelNodeParams &params) { return kernelIn(nullptr, params); }

ChildGraphWork childGraph(const Graph &child) {
  require(!child.isUnique(), cudaErrorNotSupported,
          "a graph with allocation, free or conditional nodes cannot be cloned");
  return {adopt(child.clone())};
}

AllocationWork allocation(cudaMemAllocNodeParams &params) {
  const cudaMemPoolProps &properties = params.poolProps;
  require(properties.allocType == cudaMemAllocationTypePinned &&
              properties.location.type == cudaMemLocationTypeDevice,
          "a graph can allocate only pinned memory on a device");
  checkDevice(properties.location.id);
  return {properties.location.id, params.bytesize, &params.dptr};
}

FreeWork freeing(void *pointer) { return {GraphMemory::at(pointer)}; }

ConditionalWork conditional(cudaConditionalNodeParams &params) {
  const unsigned mostBodies = params.type == cudaGraphCondTypeIf      ? 2
                              : params.type == cudaGraphCondTypeWhile ? 1
                                                                      : UINT_MAX;
  ConditionalWork work{Conditions::share(params.handle), params.type, {}, {}};
  requireBetween(params.type, 0, cudaGraphCondTypeSwitch, "type of conditional node");
  require(params.size && params.size <= mostBodies,
          "an if has one or two bodies, a while has one, and a switch at least one");
  require(!work.condition->hasNode, "the conditional handle already has a node");
  work.condition->hasNode = true;
  for (unsigned i = 0; i < params.size; ++i)
    work.bodyHandles.push_back(work.bodies.emplace_back(adopt(Graph::create())).handle);
  params.phGraph_out = work.bodyHandles.data();
  return work;
}

Work anyKind(cudaGraphNodeParams &params) {
  switch (params.type) {
  case cudaGraphNodeTypeKernel: {
    const auto &[function, grid, block, sharedBytes, arguments, extra] = params.kernel;
    return kernel({function, grid, block, sharedBytes, arguments, extra});
  }
  case cudaGraphNodeTypeMemcpy:
    return CopyWork(params.memcpy.copyParams);
  case cudaGraphNodeTypeMemset:
    return FillWork(params.memset);
  case cudaGraphNodeTypeHost:
    return HostWork(params.host);
  case cudaGraphNodeTypeGraph:
    if (params.graph.ownership == cudaGraphChildGraphOwnershipMove)
      return ChildGraphWork{adopt(Graphs::get(params.graph.graph))};
    return childGraph(Graphs::get(params.graph.graph));
  case cudaGraphNodeTypeEmpty:
    return empty();
  case cudaGraphNodeTypeWaitEvent:
    return WaitWork(params.eventWait.event);
  case cudaGraphNodeTypeEventRecord:
    return RecordWork(params.eventRecord.event);
  case cudaGraphNodeTypeMemAlloc:
    return allocation(params.alloc);
  case cudaGraphNodeTypeMemFree:
    return freeing(params.free.dptr);
  case cudaGraphNodeTypeConditional:
    return conditional(params.conditional);
  default:
    require(params.type != StreamWork::kType,
            "only the driver API has batches of memory operations");
    refuse(cudaErrorNotSupported, "this type of node is not supported");
  }
}

// The kinds that the driver API describes in its own way

KernelWork driverKernel(const CUDA_KERNEL_NODE_PARAMS &params) {
  const auto &[function, gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, arguments, extra,
               libraryKernel, context] = params;
  void *handle = function ? static_cast<void *>(function) : libraryKernel;
  return kernelIn(
      function ? nullptr : context,
      {handle, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, sharedBytes, arguments, extra});
}

CopyWork driverCopy(const CUDA_MEMCPY3D &copy, CUcontext) { return CopyWork(toRuntimeCopy(copy)); }
FillWork driverFill(const cudaMemsetParams &fill, CUcontext) { return FillWork(fill); }

StreamWork batch(const CUDA_BATCH_MEM_OP_NODE_PARAMS &params) {
  requireNoFlags(params.flags);
  return {StreamOperations(spanOf(params.paramArray, params.count)), params.ctx};
}

Work anyDriverKind(CUgraphNodeParams &params) {
  switch (params.type) {
  case CU_GRAPH_NODE_TYPE_KERNEL:
    return driverKernel(params.kernel);
  case CU_GRAPH_NODE_TYPE_MEMCPY:
    return driverCopy(params.memcpy.copyParams, nullptr);
  case CU_GRAPH_NODE_TYPE_BATCH_MEM_OP:
    return batch(params.memOp);
  default:
    return anyKind(*convert<cudaGraphNodeParams *>(&params));
  }
}

// Reading a node

template <class Kind> void getDescription(Node &node, decltype(Kind::description) &description) {
  description = node.as<Kind>().description;
}
void getDriverCopy(Node &node, CUDA_MEMCPY3D &copy) {
  copy = toDriverCopy(node.as<CopyWork>().description);
}
void getChildGraph(Node &node, cudaGraph_t &child) {
  child = node.as<ChildGraphWork>().graph.handle;
}

void getBatch(Node &node, CUDA_BATCH_MEM_OP_NODE_PARAMS &params) {
  auto &[operations, context] = node.as<StreamWork>();
  params = {context, unsigned(operations.list.size()), operations.list.data(), 0};
}

void getAllocation(Node &node, cudaMemAllocNodeParams &params) {
  const GraphMemory &memory = *node.as<AllocationWork>().memory;
  params = {};
  params.poolProps.allocType = cudaMemAllocationTypePinned;
  params.poolProps.location = {cudaMemLocationTypeDevice, memory.range.device()};
  params.bytesize = memory.bytes;
  params.dptr = memory.range.start;
}

void getFreedPointer(Node &node, void *pointer) {
  deref(static_cast<void **>(pointer), "the place for the pointer is null") =
      node.as<FreeWork>().memory->range.start;
}

void getKernel(Node &node, cudaKernelNodeParams &params) {
  require(!std::holds_alternative<LibraryWork>(node.work), cudaErrorInvalidDeviceFunction,
          "the node is a call of a CUDA library, which has no kernel here");
  auto &work = node.as<KernelWork>();
  require(work.module->isLoaded, cudaErrorInvalidDeviceFunction,
          "the kernel's module has been unloaded");
  const Launch &launch = work.launch;
  const cucc::abi::Kernel &code = launch.function->kernel;
  work.argumentPointers.resize(code.parameterCount);
  for (uint32_t i = 0; i < code.parameterCount; ++i)
    work.argumentPointers[i] = &work.parameters[code.parameters[i].offset];
  const dim3 grid(launch.grid.x, launch.grid.y, launch.grid.z);
  const dim3 block(launch.block.x, launch.block.y, launch.block.z);
  void *function = const_cast<void *>(launch.function->original.hostAddress);
  params = {function, grid, block, launch.sharedBytes, work.argumentPointers.data(), nullptr};
}

void getDriverKernel(Node &node, CUDA_KERNEL_NODE_PARAMS &params) {
  cudaKernelNodeParams found;
  getKernel(node, found);
  const auto &[hostAddress, grid, block, sharedBytes, arguments, extra] = found;
  const Launch &launch = node.as<KernelWork>().launch;
  const auto function = convert<CUfunction>(launch.function->original.handleIn(*launch.context));
  params = {function, grid.x,      grid.y,    grid.z, block.x, block.y,
            block.z,  sharedBytes, arguments, extra,  nullptr, nullptr};
}

// The attributes of a kernel node

void getAttribute(Node &node, cudaLaunchAttributeID attribute, cudaLaunchAttributeValue &value) {
  auto &work = node.as<KernelWork>();
  work.attributes[cudaLaunchAttributeCooperative].cooperative = work.launch.cooperative;
  value = work.attributes[attribute];
}

void setAttribute(Node &node, cudaLaunchAttributeID attribute,
                  const cudaLaunchAttributeValue &value) {
  auto &work = node.as<KernelWork>();
  work.launch.apply(attribute, value);
  work.attributes[attribute] = value;
}

void copyAttributes(Node &to, const Node &from) {
  auto &target = to.as<KernelWork>();
  target = std::get<KernelWork>(replacing(from.work, target));
}

} // namespace

using HostNode = Form<described<HostWork>>;
using RecordNode = Form<ofEvent<RecordWork>>;
using WaitNode = Form<ofEvent<WaitWork>>;

#define CUCC_RUNTIME_NODE(adder, setter, ...)                                                      \
  CUCC_RUNTIME(cudaGraphAdd##adder, Form<__VA_ARGS__>::add)                                        \
  CUCC_RUNTIME(cudaGraph##setter, Form<__VA_ARGS__>::set)                                          \
  CUCC_RUNTIME(cudaGraphExec##setter, Form<__VA_ARGS__>::setInExecutable)

CUCC_RUNTIME_NODE(KernelNode, KernelNodeSetParams, kernel)
CUCC_RUNTIME_NODE(MemcpyNode, MemcpyNodeSetParams, described<CopyWork>)
CUCC_RUNTIME_NODE(MemcpyNode1D, MemcpyNodeSetParams1D, describeCopy, CopyWork)
CUCC_RUNTIME_NODE(MemcpyNodeToSymbol, MemcpyNodeSetParamsToSymbol, describeCopyToSymbol, CopyWork)
CUCC_RUNTIME_NODE(MemcpyNodeFromSymbol, MemcpyNodeSetParamsFromSymbol, describeCopyFromSymbol,
                  CopyWork)
CUCC_RUNTIME_NODE(MemsetNode, MemsetNodeSetParams, described<FillWork>)
CUCC_SHARED(cudaGraphAddHostNode, cuGraphAddHostNode, 10000, HostNode::add)
CUCC_SHARED(cudaGraphHostNodeSetParams, cuGraphHostNodeSetParams, 10000, HostNode::set)
CUCC_SHARED(cudaGraphExecHostNodeSetParams, cuGraphExecHostNodeSetParams, 10020,
            HostNode::setInExecutable)
CUCC_SHARED(cudaGraphAddEventRecordNode, cuGraphAddEventRecordNode, 11010, RecordNode::add)
CUCC_SHARED(cudaGraphEventRecordNodeSetEvent, cuGraphEventRecordNodeSetEvent, 11010,
            RecordNode::set)
CUCC_SHARED(cudaGraphExecEventRecordNodeSetEvent, cuGraphExecEventRecordNodeSetEvent, 11010,
            RecordNode::setInExecutable)
CUCC_SHARED(cudaGraphAddEventWaitNode, cuGraphAddEventWaitNode, 11010, WaitNode::add)
CUCC_SHARED(cudaGraphEventWaitNodeSetEvent, cuGraphEventWaitNodeSetEvent, 11010, WaitNode::set)
CUCC_SHARED(cudaGraphExecEventWaitNodeSetEvent, cuGraphExecEventWaitNodeSetEvent, 11010,
            WaitNode::setInExecutable)
CUCC_SHARED(cudaGraphAddEmptyNode, cuGraphAddEmptyNode, 10000, Form<empty>::add)
CUCC_SHARED(cudaGraphAddChildGraphNode, cuGraphAddChildGraphNode, 10000, Form<childGraph>::add)
CUCC_SHARED(cudaGraphExecChildGraphNodeSetParams, cuGraphExecChildGraphNodeSetParams, 11010,
            Form<childGraph>::setInExecutable)
CUCC_SHARED(cudaGraphAddMemAllocNode, cuGraphAddMemAllocNode, 11040, Form<allocation>::add)
CUCC_SHARED(cudaGraphAddMemFreeNode, cuGraphAddMemFreeNode, 11040, Form<freeing>::add)
CUCC_RUNTIME(cudaGraphAddNode, Form<anyKind>::addWithEdges)
CUCC_RUNTIME(cudaGraphNodeSetParams, Form<anyKind>::set)
CUCC_RUNTIME(cudaGraphExecNodeSetParams, Form<anyKind>::setInExecutable)

CUCC_DRIVER(cuGraphAddKernelNode, 12000, Form<driverKernel>::add)
CUCC_DRIVER(cuGraphKernelNodeSetParams, 12000, Form<driverKernel>::set)
CUCC_DRIVER(cuGraphExecKernelNodeSetParams, 12000, Form<driverKernel>::setInExecutable)
CUCC_DRIVER(cuGraphAddMemcpyNode, 10000, Form<driverCopy>::add)
CUCC_DRIVER(cuGraphMemcpyNodeSetParams, 10000, Form<driverCopy>::set, nullptr)
CUCC_DRIVER(cuGraphExecMemcpyNodeSetParams, 10020, Form<driverCopy>::setInExecutable)
CUCC_DRIVER(cuGraphAddMemsetNode, 10000, Form<driverFill>::add)
CUCC_DRIVER(cuGraphMemsetNodeSetParams, 10000, Form<driverFill>::set, nullptr)
CUCC_DRIVER(cuGraphExecMemsetNodeSetParams, 10020, Form<driverFill>::setInExecutable)
CUCC_DRIVER(cuGraphAddBatchMemOpNode, 11070, Form<batch>::add)
CUCC_DRIVER(cuGraphBatchMemOpNodeSetParams, 11070, Form<batch>::set)
CUCC_DRIVER(cuGraphExecBatchMemOpNodeSetParams, 11070, Form<batch>::setInExecutable)
CUCC_DRIVER(cuGraphAddNode, 12030, Form<anyDriverKind>::addWithEdges)
CUCC_DRIVER(cuGraphNodeSetParams, 12020, Form<anyDriverKind>::set)
CUCC_DRIVER(cuGraphExecNodeSetParams, 12020, Form<anyDriverKind>::setInExecutable)

CUCC_RUNTIME(cudaGraphMemcpyNodeGetParams, getDescription<CopyWork>)
CUCC_DRIVER(cuGraphMemcpyNodeGetParams, 10000, getDriverCopy)
CUCC_SHARED(cudaGraphMemsetNodeGetParams, cuGraphMemsetNodeGetParams, 10000,
            getDescription<FillWork>)
CUCC_SHARED(cudaGraphHostNodeGetParams, cuGraphHostNodeGetParams, 10000, getDescription<HostWork>)
CUCC_SHARED(cudaGraphEventRecordNodeGetEvent, cuGraphEventRecordNodeGetEvent, 11010,
            getDescription<RecordWork>)
CUCC_SHARED(cudaGraphEventWaitNodeGetEvent, cuGraphEventWaitNodeGetEvent, 11010,
            getDescription<WaitWork>)
CUCC_SHARED(cudaGraphChildGraphNodeGetGraph, cuGraphChildGraphNodeGetGraph, 10000, getChildGraph)
CUCC_DRIVER(cuGraphBatchMemOpNodeGetParams, 11070, getBatch)
CUCC_SHARED(cudaGraphMemAllocNodeGetParams, cuGraphMemAllocNodeGetParams, 11040, getAllocation)
CUCC_SHARED(cudaGraphMemFreeNodeGetParams, cuGraphMemFreeNodeGetParams, 11040, getFreedPointer)
CUCC_RUNTIME(cudaGraphKernelNodeGetParams, getKernel)
CUCC_DRIVER(cuGraphKernelNodeGetParams, 12000, getDriverKernel)

CUCC_SHARED(cudaGraphKernelNodeGetAttribute, cuGraphKernelNodeGetAttribute, 11000, getAttribute)
CUCC_SHARED(cudaGraphKernelNodeSetAttribute, cuGraphKernelNodeSetAttribute, 11000, setAttribute)
CUCC_SHARED(cudaGraphKernelNodeCopyAttributes, cuGraphKernelNodeCopyAttributes, 11000,
            copyAttributes)
