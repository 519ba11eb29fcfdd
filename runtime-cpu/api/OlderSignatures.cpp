// The driver API's entry points with the parameters that earlier releases gave them. Programs that
// were built for such a release look them up by version or by symbol. Each calls today's.
#include "runtime-cpu/api/entry/Entry.h"

#include "cucc/driver/older_signatures.h"

#include <cstring>

using namespace cucc::runtime;

namespace {

/// Returns a handle for `stream` that means the same to the entry points of both conventions.
template <NullStream kNull> CUstream named(CUstream stream) {
  return !stream && kNull == NullStream::PerThread ? CU_STREAM_PER_THREAD : stream;
}

CUmemLocation locationOf(CUdevice device) {
  return {device == CU_DEVICE_CPU ? CU_MEM_LOCATION_TYPE_HOST : CU_MEM_LOCATION_TYPE_DEVICE,
          device};
}

/// A kernel node's parameters with the fields that were added later, or null.
class Extended {
public:
  explicit Extended(const CUDA_KERNEL_NODE_PARAMS_v1 *older) : isNull(!older) {
    if (older)
      memcpy(&params, older, sizeof *older);
  }
  operator const CUDA_KERNEL_NODE_PARAMS *() const { return isNull ? nullptr : &params; }

private:
  CUDA_KERNEL_NODE_PARAMS params{};
  bool isNull;
};

CUresult advise(CUdeviceptr address, size_t bytes, CUmem_advise advice, CUdevice device) {
  return cuMemAdvise(address, bytes, advice, locationOf(device));
}

template <NullStream kNull>
CUresult prefetch(CUdeviceptr address, size_t bytes, CUdevice device, CUstream stream) {
  return cuMemPrefetchAsync(address, bytes, locationOf(device), 0, named<kNull>(stream));
}

template <NullStream kNull>
CUresult copyBatch(CUdeviceptr *to, CUdeviceptr *from, size_t *bytes, size_t count,
                   CUmemcpyAttributes *attributes, size_t *firstCopies, size_t attributeCount,
                   size_t *failedCopy, CUstream stream) {
  storeIfWanted(failedCopy, SIZE_MAX);
  return cuMemcpyBatchAsync(to, from, bytes, count, attributes, firstCopies, attributeCount,
                            named<kNull>(stream));
}

template <NullStream kNull>
CUresult copy3DBatch(size_t count, CUDA_MEMCPY3D_BATCH_OP *copies, size_t *failedCopy,
                     unsigned long long flags, CUstream stream) {
  storeIfWanted(failedCopy, SIZE_MAX);
  return cuMemcpy3DBatchAsync(count, copies, flags, named<kNull>(stream));
}

template <NullStream kNull> CUresult beginCapture(CUstream stream) {
  return cuStreamBeginCapture(named<kNull>(stream), CU_STREAM_CAPTURE_MODE_GLOBAL);
}

template <NullStream kNull>
CUresult getCaptureId(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id) {
  return cuStreamGetCaptureInfo(named<kNull>(stream), status, id, nullptr, nullptr, nullptr,
                                nullptr);
}

template <NullStream kNull>
CUresult getCaptureInfo(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id,
                        CUgraph *graph, const CUgraphNode **after, size_t *count) {
  return cuStreamGetCaptureInfo(named<kNull>(stream), status, id, graph, after, nullptr, count);
}

template <NullStream kNull>
CUresult updateCapture(CUstream stream, CUgraphNode *after, size_t count, unsigned flags) {
  return cuStreamUpdateCaptureDependencies(named<kNull>(stream), after, nullptr, count, flags);
}

CUresult addNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count,
                 CUgraphNodeParams *params) {
  return cuGraphAddNode(node, graph, after, nullptr, count, params);
}

CUresult addKernel(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count,
                   const CUDA_KERNEL_NODE_PARAMS_v1 *params) {
  return cuGraphAddKernelNode(node, graph, after, count, Extended(params));
}

CUresult setKernel(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS_v1 *params) {
  return cuGraphKernelNodeSetParams(node, Extended(params));
}

CUresult setKernelInExecutable(CUgraphExec executable, CUgraphNode node,
                               const CUDA_KERNEL_NODE_PARAMS_v1 *params) {
  return cuGraphExecKernelNodeSetParams(executable, node, Extended(params));
}

CUresult getKernel(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS_v1 *params) {
  CUDA_KERNEL_NODE_PARAMS found;
  const CUresult result = cuGraphKernelNodeGetParams(node, params ? &found : nullptr);
  if (params && result == CUDA_SUCCESS)
    memcpy(params, &found, sizeof *params);
  return result;
}

CUresult listEdges(CUgraph graph, CUgraphNode *from, CUgraphNode *to, size_t *count) {
  return cuGraphGetEdges(graph, from, to, nullptr, count);
}

CUresult listDependencies(CUgraphNode node, CUgraphNode *nodes, size_t *count) {
  return cuGraphNodeGetDependencies(node, nodes, nullptr, count);
}

CUresult listDependents(CUgraphNode node, CUgraphNode *nodes, size_t *count) {
  return cuGraphNodeGetDependentNodes(node, nodes, nullptr, count);
}

CUresult addEdges(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to, size_t count) {
  return cuGraphAddDependencies(graph, from, to, nullptr, count);
}

CUresult removeEdges(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to, size_t count) {
  return cuGraphRemoveDependencies(graph, from, to, nullptr, count);
}

CUresult instantiate(CUgraphExec *executable, CUgraph graph, CUgraphNode *errorNode, char *log,
                     size_t logBytes) {
  storeIfWanted(errorNode, nullptr);
  if (log && logBytes)
    *log = '\0';
  return cuGraphInstantiateWithFlags(executable, graph, 0);
}

CUresult update(CUgraphExec executable, CUgraph graph, CUgraphNode *errorNode,
                CUgraphExecUpdateResult *outcome) {
  CUgraphExecUpdateResultInfo info{CU_GRAPH_EXEC_UPDATE_ERROR, nullptr, nullptr};
  const CUresult result = cuGraphExecUpdate(executable, graph, &info);
  storeIfWanted(errorNode, info.errorNode);
  storeIfWanted(outcome, info.result);
  return result;
}

CUresult refuseNarrowAddresses() {
  return CUresult(noteRefusal(
      "an entry point of CUDA 3.1", Api::Driver,
      {cudaErrorNotSupported, "addresses have 64 bits, so look up the symbol that ends in _v2"}));
}

} // namespace

#define OLDER_ROW(identifier, symbol, version, Type, legacy, perThread)                            \
  static_assert(std::is_same_v<Type, decltype(&legacy)>);                                          \
  CUCC_EXPORT_AS_STRING(identifier, symbol, legacy)                                                \
  static const DriverSymbol listed_##identifier(symbol, version, legacy, perThread);
#define OLDER(name, suffix, version, function)                                                     \
  OLDER_ROW(name##version, #name suffix, version, PFN_##name##_v##version, function, function)
#define OLDER_TWINS(name, suffix, version, function)                                               \
  OLDER_ROW(name##version, #name suffix, version, PFN_##name##_v##version,                         \
            function<NullStream::Legacy>, function<NullStream::PerThread>)                         \
  CUCC_EXPORT_AS_STRING(name##version##_ptsz, #name suffix "_ptsz", function<NullStream::PerThread>)

OLDER(cuMemAdvise, "", 8000, advise)
OLDER_TWINS(cuMemPrefetchAsync, "", 8000, prefetch)
OLDER_TWINS(cuMemcpyBatchAsync, "", 12080, copyBatch)
OLDER_TWINS(cuMemcpy3DBatchAsync, "", 12080, copy3DBatch)
OLDER_TWINS(cuStreamBeginCapture, "", 10000, beginCapture)
OLDER_TWINS(cuStreamGetCaptureInfo, "", 10010, getCaptureId)
OLDER_TWINS(cuStreamGetCaptureInfo, "_v2", 11030, getCaptureInfo)
OLDER_TWINS(cuStreamUpdateCaptureDependencies, "", 11030, updateCapture)
OLDER(cuGraphAddNode, "", 12020, addNode)
OLDER(cuGraphAddKernelNode, "", 10000, addKernel)
OLDER(cuGraphKernelNodeSetParams, "", 10000, setKernel)
OLDER(cuGraphExecKernelNodeSetParams, "", 10010, setKernelInExecutable)
OLDER(cuGraphKernelNodeGetParams, "", 10000, getKernel)
OLDER(cuGraphGetEdges, "", 10000, listEdges)
OLDER(cuGraphNodeGetDependencies, "", 10000, listDependencies)
OLDER(cuGraphNodeGetDependentNodes, "", 10000, listDependents)
OLDER(cuGraphAddDependencies, "", 10000, addEdges)
OLDER(cuGraphRemoveDependencies, "", 10000, removeEdges)
OLDER(cuGraphInstantiate, "", 10000, instantiate)
OLDER(cuGraphInstantiate, "_v2", 11000, instantiate)
OLDER(cuGraphExecUpdate, "", 10020, update)

// Loaders expect the symbols that took 32-bit addresses to exist, though they do not call them.
#define NARROW(name) CUCC_EXPORT_AS_STRING(narrow_##name, #name, refuseNarrowAddresses)
// clang-format off
NARROW(cuArray3DCreate) NARROW(cuArray3DGetDescriptor) NARROW(cuArrayCreate)
NARROW(cuArrayGetDescriptor) NARROW(cuCtxCreate) NARROW(cuDeviceTotalMem)
NARROW(cuGraphicsResourceGetMappedPointer) NARROW(cuMemAlloc) NARROW(cuMemAllocHost)
NARROW(cuMemAllocPitch) NARROW(cuMemFree) NARROW(cuMemGetAddressRange) NARROW(cuMemGetInfo)
NARROW(cuMemHostGetDevicePointer) NARROW(cuMemcpy2D) NARROW(cuMemcpy2DAsync)
NARROW(cuMemcpy2DUnaligned) NARROW(cuMemcpy3D) NARROW(cuMemcpy3DAsync) NARROW(cuMemcpyAtoA)
NARROW(cuMemcpyAtoD) NARROW(cuMemcpyAtoH) NARROW(cuMemcpyAtoHAsync) NARROW(cuMemcpyDtoA)
NARROW(cuMemcpyDtoD) NARROW(cuMemcpyDtoH) NARROW(cuMemcpyDtoHAsync) NARROW(cuMemcpyHtoA)
NARROW(cuMemcpyHtoAAsync) NARROW(cuMemcpyHtoD) NARROW(cuMemcpyHtoDAsync) NARROW(cuMemsetD16)
NARROW(cuMemsetD2D16) NARROW(cuMemsetD2D32) NARROW(cuMemsetD2D8) NARROW(cuMemsetD32)
NARROW(cuMemsetD8) NARROW(cuModuleGetGlobal) NARROW(cuTexRefGetAddress) NARROW(cuTexRefSetAddress)
NARROW(cuTexRefSetAddress2D)
