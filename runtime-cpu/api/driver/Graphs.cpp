// Capture and graphs.
#include "runtime-cpu/api/driver/Forward.h"

#include "runtime-cpu/graph/Graph.h"

using namespace cucc::runtime;

namespace {

/// A temporary, for a function that takes its address.
template <class T> T *addressOf(T &&value) { return &value; }

cudaKernelNodeParams convert(const CUDA_KERNEL_NODE_PARAMS *params) {
  const auto &[function, gridX, gridY, gridZ, blockX, blockY, blockZ, sharedBytes, arguments, extra,
               kernel, context] = deref(params);
  return {function ? static_cast<void *>(function) : kernel,
          {gridX, gridY, gridZ},
          {blockX, blockY, blockZ},
          sharedBytes,
          arguments,
          extra};
}

void addKernel(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count,
               const CUDA_KERNEL_NODE_PARAMS *params) {
  check(cudaGraphAddKernelNode(node, graph, after, count, addressOf(convert(params))));
}

void getKernel(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *params) {
  cudaKernelNodeParams found;
  check(cudaGraphKernelNodeGetParams(node, &found));
  const auto &[function, grid, block, sharedBytes, arguments, extra] = found;
  deref(params) = {static_cast<CUfunction>(function),
                   grid.x,
                   grid.y,
                   grid.z,
                   block.x,
                   block.y,
                   block.z,
                   sharedBytes,
                   arguments,
                   extra,
                   nullptr,
                   nullptr};
}

void setKernel(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *params) {
  check(cudaGraphKernelNodeSetParams(node, addressOf(convert(params))));
}

void setKernelInExecutable(CUgraphExec exec, CUgraphNode node,
                           const CUDA_KERNEL_NODE_PARAMS *params) {
  check(cudaGraphExecKernelNodeSetParams(exec, node, addressOf(convert(params))));
}

void addCopy(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count,
             const CUDA_MEMCPY3D *copy, CUcontext) {
  check(cudaGraphAddMemcpyNode(node, graph, after, count, addressOf(toRuntime(deref(copy)))));
}

void getCopy(CUgraphNode node, CUDA_MEMCPY3D *copy) {
  cudaMemcpy3DParms found;
  check(cudaGraphMemcpyNodeGetParams(node, &found));
  deref(copy) = toDriver(found);
}

void setCopy(CUgraphNode node, const CUDA_MEMCPY3D *copy) {
  check(cudaGraphMemcpyNodeSetParams(node, addressOf(toRuntime(deref(copy)))));
}

void setCopyInExecutable(CUgraphExec exec, CUgraphNode node, const CUDA_MEMCPY3D *copy, CUcontext) {
  check(cudaGraphExecMemcpyNodeSetParams(exec, node, addressOf(toRuntime(deref(copy)))));
}

cudaError_t addFill(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count,
                    const cudaMemsetParams *fill, CUcontext) {
  return cudaGraphAddMemsetNode(node, graph, after, count, fill);
}

cudaError_t setFillInExecutable(CUgraphExec exec, CUgraphNode node, const cudaMemsetParams *fill,
                                CUcontext) {
  return cudaGraphExecMemsetNodeSetParams(exec, node, fill);
}

/// Calls `use` with a node's parameters in the runtime API's form, and hands its results back.
template <class Use> void withConverted(CUgraphNodeParams *params, Use use) {
  auto converted = std::bit_cast<cudaGraphNodeParams>(deref(params));
  if (params->type == CU_GRAPH_NODE_TYPE_KERNEL)
    converted.kernel.func = convert(&params->kernel).func;
  if (params->type == CU_GRAPH_NODE_TYPE_MEMCPY)
    converted.memcpy.copyParams = toRuntime(params->memcpy.copyParams);
  check(use(&converted));
  if (params->type == CU_GRAPH_NODE_TYPE_MEM_ALLOC ||
      params->type == CU_GRAPH_NODE_TYPE_CONDITIONAL)
    *params = std::bit_cast<CUgraphNodeParams>(converted);
}

void addAny(CUgraphNode *node, CUgraph graph, const CUgraphNode *after,
            const cudaGraphEdgeData *edges, size_t count, CUgraphNodeParams *params) {
  withConverted(params, [&](auto *converted) {
    return cudaGraphAddNode(node, graph, after, edges, count, converted);
  });
}

void setAny(CUgraphNode node, CUgraphNodeParams *params) {
  withConverted(params, [&](auto *converted) { return cudaGraphNodeSetParams(node, converted); });
}

void setAnyInExecutable(CUgraphExec exec, CUgraphNode node, CUgraphNodeParams *params) {
  withConverted(params,
                [&](auto *converted) { return cudaGraphExecNodeSetParams(exec, node, converted); });
}

cudaError_t createCondition(cudaGraphConditionalHandle *handle, CUgraph graph, CUcontext,
                            unsigned initialValue, unsigned flags) {
  return cudaGraphConditionalHandleCreate(handle, graph, initialValue, flags);
}

CUgraphNodeParams asAny(const CUDA_BATCH_MEM_OP_NODE_PARAMS *batch) {
  CUgraphNodeParams params{};
  params.type = CU_GRAPH_NODE_TYPE_BATCH_MEM_OP;
  params.memOp = deref(batch);
  return params;
}

void addBatch(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count,
              const CUDA_BATCH_MEM_OP_NODE_PARAMS *batch) {
  addAny(node, graph, after, nullptr, count, addressOf(asAny(batch)));
}

void getBatch(CUgraphNode node, CUDA_BATCH_MEM_OP_NODE_PARAMS *batch) {
  auto &[operations, context] = Nodes::get(node).as<StreamWork>();
  deref(batch) = {context, unsigned(operations.list.size()), operations.list.data(), 0};
}

void setBatch(CUgraphNode node, const CUDA_BATCH_MEM_OP_NODE_PARAMS *batch) {
  setAny(node, addressOf(asAny(batch)));
}

void setBatchInExecutable(CUgraphExec exec, CUgraphNode node,
                          const CUDA_BATCH_MEM_OP_NODE_PARAMS *batch) {
  setAnyInExecutable(exec, node, addressOf(asAny(batch)));
}

} // namespace

CUCC_DRIVER_TWINS(cuStreamBeginCapture, ptsz, 10010, cudaStreamBeginCapture)
CUCC_DRIVER_TWINS(cuStreamBeginCaptureToGraph, ptsz, 12030, cudaStreamBeginCaptureToGraph)
CUCC_DRIVER_TWINS(cuStreamEndCapture, ptsz, 10000, cudaStreamEndCapture)
CUCC_DRIVER_TWINS(cuStreamIsCapturing, ptsz, 10000, cudaStreamIsCapturing)
CUCC_DRIVER_TWINS(cuStreamGetCaptureInfo, ptsz, 12030, cudaStreamGetCaptureInfo)
CUCC_DRIVER_TWINS(cuStreamUpdateCaptureDependencies, ptsz, 12030,
                  cudaStreamUpdateCaptureDependencies)
CUCC_DRIVER(cuThreadExchangeStreamCaptureMode, 10010, cudaThreadExchangeStreamCaptureMode)

CUCC_DRIVER(cuGraphCreate, 10000, cudaGraphCreate)
CUCC_DRIVER(cuGraphClone, 10000, cudaGraphClone)
CUCC_DRIVER(cuGraphDestroy, 10000, cudaGraphDestroy)
CUCC_DRIVER(cuGraphDestroyNode, 10000, cudaGraphDestroyNode)
CUCC_DRIVER(cuGraphNodeFindInClone, 10000, cudaGraphNodeFindInClone)
CUCC_DRIVER(cuGraphNodeGetType, 10000, cudaGraphNodeGetType)
CUCC_DRIVER(cuGraphGetNodes, 10000, cudaGraphGetNodes)
CUCC_DRIVER(cuGraphGetRootNodes, 10000, cudaGraphGetRootNodes)
CUCC_DRIVER(cuGraphGetEdges, 12030, cudaGraphGetEdges)
CUCC_DRIVER(cuGraphNodeGetDependencies, 12030, cudaGraphNodeGetDependencies)
CUCC_DRIVER(cuGraphNodeGetDependentNodes, 12030, cudaGraphNodeGetDependentNodes)
CUCC_DRIVER(cuGraphAddDependencies, 12030, cudaGraphAddDependencies)
CUCC_DRIVER(cuGraphRemoveDependencies, 12030, cudaGraphRemoveDependencies)
CUCC_DRIVER(cuGraphDebugDotPrint, 11030, cudaGraphDebugDotPrint)

CUCC_DRIVER(cuGraphAddNode, 12030, addAny)
CUCC_DRIVER(cuGraphNodeSetParams, 12020, setAny)
CUCC_DRIVER(cuGraphConditionalHandleCreate, 12030, createCondition)
CUCC_DRIVER(cuGraphAddEmptyNode, 10000, cudaGraphAddEmptyNode)
CUCC_DRIVER(cuGraphAddKernelNode, 12000, addKernel)
CUCC_DRIVER(cuGraphKernelNodeGetParams, 12000, getKernel)
CUCC_DRIVER(cuGraphKernelNodeSetParams, 12000, setKernel)
CUCC_DRIVER(cuGraphKernelNodeGetAttribute, 11000, cudaGraphKernelNodeGetAttribute)
CUCC_DRIVER(cuGraphKernelNodeSetAttribute, 11000, cudaGraphKernelNodeSetAttribute)
CUCC_DRIVER(cuGraphKernelNodeCopyAttributes, 11000, cudaGraphKernelNodeCopyAttributes)
CUCC_DRIVER(cuGraphAddMemcpyNode, 10000, addCopy)
CUCC_DRIVER(cuGraphMemcpyNodeGetParams, 10000, getCopy)
CUCC_DRIVER(cuGraphMemcpyNodeSetParams, 10000, setCopy)
CUCC_DRIVER(cuGraphAddMemsetNode, 10000, addFill)
CUCC_DRIVER(cuGraphMemsetNodeGetParams, 10000, cudaGraphMemsetNodeGetParams)
CUCC_DRIVER(cuGraphMemsetNodeSetParams, 10000, cudaGraphMemsetNodeSetParams)
CUCC_DRIVER(cuGraphAddHostNode, 10000, cudaGraphAddHostNode)
CUCC_DRIVER(cuGraphHostNodeGetParams, 10000, cudaGraphHostNodeGetParams)
CUCC_DRIVER(cuGraphHostNodeSetParams, 10000, cudaGraphHostNodeSetParams)
CUCC_DRIVER(cuGraphAddChildGraphNode, 10000, cudaGraphAddChildGraphNode)
CUCC_DRIVER(cuGraphChildGraphNodeGetGraph, 10000, cudaGraphChildGraphNodeGetGraph)
CUCC_DRIVER(cuGraphAddEventRecordNode, 11010, cudaGraphAddEventRecordNode)
CUCC_DRIVER(cuGraphEventRecordNodeGetEvent, 11010, cudaGraphEventRecordNodeGetEvent)
CUCC_DRIVER(cuGraphEventRecordNodeSetEvent, 11010, cudaGraphEventRecordNodeSetEvent)
CUCC_DRIVER(cuGraphAddEventWaitNode, 11010, cudaGraphAddEventWaitNode)
CUCC_DRIVER(cuGraphEventWaitNodeGetEvent, 11010, cudaGraphEventWaitNodeGetEvent)
CUCC_DRIVER(cuGraphEventWaitNodeSetEvent, 11010, cudaGraphEventWaitNodeSetEvent)
CUCC_DRIVER(cuGraphAddMemAllocNode, 11040, cudaGraphAddMemAllocNode)
CUCC_DRIVER(cuGraphMemAllocNodeGetParams, 11040, cudaGraphMemAllocNodeGetParams)
CUCC_DRIVER(cuGraphAddMemFreeNode, 11040, cudaGraphAddMemFreeNode)
CUCC_DRIVER(cuGraphMemFreeNodeGetParams, 11040, cudaGraphMemFreeNodeGetParams)
CUCC_DRIVER(cuGraphAddBatchMemOpNode, 11070, addBatch)
CUCC_DRIVER(cuGraphBatchMemOpNodeGetParams, 11070, getBatch)
CUCC_DRIVER(cuGraphBatchMemOpNodeSetParams, 11070, setBatch)

CUCC_DRIVER(cuGraphInstantiateWithFlags, 11040, cudaGraphInstantiateWithFlags)
CUCC_DRIVER_TWINS(cuGraphInstantiateWithParams, ptsz, 12000, cudaGraphInstantiateWithParams)
CUCC_DRIVER(cuGraphExecGetFlags, 12000, cudaGraphExecGetFlags)
CUCC_DRIVER_TWINS(cuGraphUpload, ptsz, 11010, cudaGraphUpload)
CUCC_DRIVER_TWINS(cuGraphLaunch, ptsz, 10000, cudaGraphLaunch)
CUCC_DRIVER(cuGraphExecDestroy, 10000, cudaGraphExecDestroy)
CUCC_DRIVER(cuGraphExecUpdate, 12000, cudaGraphExecUpdate)
CUCC_DRIVER(cuGraphNodeGetEnabled, 11060, cudaGraphNodeGetEnabled)
CUCC_DRIVER(cuGraphNodeSetEnabled, 11060, cudaGraphNodeSetEnabled)
CUCC_DRIVER(cuGraphExecNodeSetParams, 12020, setAnyInExecutable)
CUCC_DRIVER(cuGraphExecBatchMemOpNodeSetParams, 11070, setBatchInExecutable)
CUCC_DRIVER(cuGraphExecKernelNodeSetParams, 12000, setKernelInExecutable)
CUCC_DRIVER(cuGraphExecMemcpyNodeSetParams, 10020, setCopyInExecutable)
CUCC_DRIVER(cuGraphExecMemsetNodeSetParams, 10020, setFillInExecutable)
CUCC_DRIVER(cuGraphExecHostNodeSetParams, 10020, cudaGraphExecHostNodeSetParams)
CUCC_DRIVER(cuGraphExecChildGraphNodeSetParams, 11010, cudaGraphExecChildGraphNodeSetParams)
CUCC_DRIVER(cuGraphExecEventRecordNodeSetEvent, 11010, cudaGraphExecEventRecordNodeSetEvent)
CUCC_DRIVER(cuGraphExecEventWaitNodeSetEvent, 11010, cudaGraphExecEventWaitNodeSetEvent)

CUCC_DRIVER(cuDeviceGraphMemTrim, 11040, cudaDeviceGraphMemTrim)
CUCC_DRIVER(cuDeviceGetGraphMemAttribute, 11040, cudaDeviceGetGraphMemAttribute)
CUCC_DRIVER(cuDeviceSetGraphMemAttribute, 11040, cudaDeviceSetGraphMemAttribute)
CUCC_DRIVER(cuUserObjectCreate, 11030, cudaUserObjectCreate)
CUCC_DRIVER(cuUserObjectRetain, 11030, cudaUserObjectRetain)
CUCC_DRIVER(cuUserObjectRelease, 11030, cudaUserObjectRelease)
CUCC_DRIVER(cuGraphRetainUserObject, 11030, cudaGraphRetainUserObject)
CUCC_DRIVER(cuGraphReleaseUserObject, 11030, cudaGraphReleaseUserObject)
