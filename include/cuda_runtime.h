// The runtime API, with the C++ overloads that take typed pointers, kernels and variables.
#ifndef CUCC_CUDA_RUNTIME_H
#define CUCC_CUDA_RUNTIME_H
// The CUDA samples' helper_cuda.h looks for this include guard of NVIDIA's.
#define __CUDA_RUNTIME_H__
#define __HOST_CONFIG_H__

#include "channel_descriptor.h"
#include "cucc/api/block_size_search.h"
#include "cuda_runtime_api.h"
#include "driver_functions.h"
#include "library_types.h"
#include "vector_functions.h"

#ifdef __cplusplus
#include <utility>

extern "C++" {

// Events

inline cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags) {
  return cudaEventCreateWithFlags(event, flags);
}

// Allocation

template <class T> __host__ __device__ cudaError_t cudaMalloc(T **pointer, size_t bytes) {
  return ::cudaMalloc((void **)pointer, bytes);
}
template <class T>
cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t width, size_t height) {
  return ::cudaMallocPitch((void **)pointer, pitch, width, height);
}
template <class T>
cudaError_t cudaMallocManaged(T **pointer, size_t bytes, unsigned flags = cudaMemAttachGlobal) {
  return ::cudaMallocManaged((void **)pointer, bytes, flags);
}
template <class T> cudaError_t cudaHostAlloc(T **pointer, size_t bytes, unsigned flags) {
  return ::cudaHostAlloc((void **)pointer, bytes, flags);
}
template <class T> cudaError_t cudaMallocHost(T **pointer, size_t bytes, unsigned flags = 0) {
  return ::cudaHostAlloc((void **)pointer, bytes, flags);
}
inline cudaError_t cudaMallocHost(void **pointer, size_t bytes, unsigned flags) {
  return ::cudaHostAlloc(pointer, bytes, flags);
}
template <class T> cudaError_t cudaHostGetDevicePointer(T **device, void *host, unsigned flags) {
  return ::cudaHostGetDevicePointer((void **)device, host, flags);
}
template <class T>
static cudaError_t cudaMallocAsync(T **pointer, size_t bytes, cudaStream_t stream) {
  return ::cudaMallocAsync((void **)pointer, bytes, stream);
}
template <class T>
static cudaError_t cudaMallocFromPoolAsync(T **pointer, size_t bytes, cudaMemPool_t pool,
                                           cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync((void **)pointer, bytes, pool, stream);
}
template <class T>
static cudaError_t cudaMallocAsync(T **pointer, size_t bytes, cudaMemPool_t pool,
                                   cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync((void **)pointer, bytes, pool, stream);
}
static inline cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaMemPool_t pool,
                                          cudaStream_t stream) {
  return ::cudaMallocFromPoolAsync(pointer, bytes, pool, stream);
}
template <class T>
static cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, T *pointer, size_t bytes = 0,
                                            unsigned flags = cudaMemAttachSingle) {
  return ::cudaStreamAttachMemAsync(stream, (void *)pointer, bytes, flags);
}

// Batches. Each has a form with one set of attributes, or one location, for all its elements.

template <class To, class From>
static cudaError_t cudaMemcpyBatchAsync(To *const *to, From *const *from, const size_t *bytes,
                                        size_t count, cudaMemcpyAttributes *attributes,
                                        size_t *firstCopies, size_t attributeCount,
                                        cudaStream_t stream) {
  return ::cudaMemcpyBatchAsync((void *const *)to, (const void *const *)from, bytes, count,
                                attributes, firstCopies, attributeCount, stream);
}
template <class To, class From>
static cudaError_t cudaMemcpyBatchAsync(To *const *to, From *const *from, const size_t *bytes,
                                        size_t count, cudaMemcpyAttributes attributes,
                                        cudaStream_t stream) {
  size_t first = 0;
  return cudaMemcpyBatchAsync(to, from, bytes, count, &attributes, &first, 1, stream);
}
#define CUCC_PREFETCH_BATCH(name)                                                                  \
  template <class T>                                                                               \
  static cudaError_t name(T **pointers, size_t *bytes, size_t count, cudaMemLocation *locations,   \
                          size_t *firstRanges, size_t locationCount, unsigned long long flags,     \
                          cudaStream_t stream) {                                                   \
    return ::name((void **)pointers, bytes, count, locations, firstRanges, locationCount, flags,   \
                  stream);                                                                         \
  }                                                                                                \
  template <class T>                                                                               \
  static cudaError_t name(T **pointers, size_t *bytes, size_t count, cudaMemLocation location,     \
                          unsigned long long flags, cudaStream_t stream) {                         \
    size_t first = 0;                                                                              \
    return name(pointers, bytes, count, &location, &first, 1, flags, stream);                      \
  }
CUCC_PREFETCH_BATCH(cudaMemPrefetchBatchAsync)
CUCC_PREFETCH_BATCH(cudaMemDiscardAndPrefetchBatchAsync)
#undef CUCC_PREFETCH_BATCH

// Variables. The overloads that take a stream are static, because each translation unit chooses its
// own default stream.

template <class T> cudaError_t cudaGetSymbolAddress(void **pointer, const T &symbol) {
  return ::cudaGetSymbolAddress(pointer, (const void *)__builtin_addressof(symbol));
}
template <class T> cudaError_t cudaGetSymbolSize(size_t *bytes, const T &symbol) {
  return ::cudaGetSymbolSize(bytes, (const void *)__builtin_addressof(symbol));
}
template <class T>
static cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t bytes,
                                      size_t offset = 0,
                                      cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return ::cudaMemcpyToSymbol((const void *)__builtin_addressof(symbol), from, bytes, offset, kind);
}
template <class T>
static cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t bytes,
                                           size_t offset = 0,
                                           cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                           cudaStream_t stream = nullptr) {
  return ::cudaMemcpyToSymbolAsync((const void *)__builtin_addressof(symbol), from, bytes, offset,
                                   kind, stream);
}
template <class T>
static cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t bytes, size_t offset = 0,
                                        cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return ::cudaMemcpyFromSymbol(to, (const void *)__builtin_addressof(symbol), bytes, offset, kind);
}
template <class T>
static cudaError_t cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t bytes,
                                             size_t offset = 0,
                                             cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                             cudaStream_t stream = nullptr) {
  return ::cudaMemcpyFromSymbolAsync(to, (const void *)__builtin_addressof(symbol), bytes, offset,
                                     kind, stream);
}

// Kernels

template <class T>
static cudaError_t cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                    size_t sharedBytes = 0, cudaStream_t stream = nullptr) {
  return ::cudaLaunchKernel((const void *)kernel, grid, block, arguments, sharedBytes, stream);
}
template <class T>
static cudaError_t cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                               size_t sharedBytes = 0,
                                               cudaStream_t stream = nullptr) {
  return ::cudaLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, sharedBytes,
                                       stream);
}
template <class... Parameters, class... Arguments>
static cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config,
                                      void (*kernel)(Parameters...), Arguments &&...arguments) {
  return [&](Parameters... converted) {
    void *pointers[] = {(void *)__builtin_addressof(converted)..., nullptr};
    return ::cudaLaunchKernelExC(config, (const void *)kernel, pointers);
  }(static_cast<Arguments &&>(arguments)...);
}
template <class... Arguments>
static cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *config, cudaKernel_t kernel,
                                      Arguments &&...arguments) {
  void *pointers[] = {(void *)__builtin_addressof(arguments)..., nullptr};
  return ::cudaLaunchKernelExC(config, kernel, pointers);
}
template <class T>
__host__ __device__ cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, T *kernel) {
  return ::cudaFuncGetAttributes(attributes, (const void *)kernel);
}
template <class T>
cudaError_t cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute, int value) {
  return ::cudaFuncSetAttribute((const void *)kernel, attribute, value);
}
template <class T> cudaError_t cudaFuncSetCacheConfig(T *kernel, cudaFuncCache config) {
  return ::cudaFuncSetCacheConfig((const void *)kernel, config);
}
template <class T> cudaError_t cudaFuncSetSharedMemConfig(T *kernel, cudaSharedMemConfig config) {
  return ::cudaFuncSetSharedMemConfig((const void *)kernel, config);
}
template <class T> cudaError_t cudaFuncGetName(const char **name, T *kernel) {
  return ::cudaFuncGetName(name, (const void *)kernel);
}
template <class T> cudaError_t cudaGetKernel(cudaKernel_t *handle, T *kernel) {
  return ::cudaGetKernel(handle, (const void *)kernel);
}
template <class T>
cudaError_t cudaLibraryGetGlobal(T **pointer, size_t *bytes, cudaLibrary_t library,
                                 const char *name) {
  return ::cudaLibraryGetGlobal((void **)pointer, bytes, library, name);
}
template <class T>
cudaError_t cudaLibraryGetManaged(T **pointer, size_t *bytes, cudaLibrary_t library,
                                  const char *name) {
  return ::cudaLibraryGetManaged((void **)pointer, bytes, library, name);
}
template <class T>
cudaError_t cudaLibraryGetUnifiedFunction(T **function, cudaLibrary_t library, const char *name) {
  return ::cudaLibraryGetUnifiedFunction((void **)function, library, name);
}

// A kernel never starts before the one that it depends on has ended.
inline __device__ void cudaGridDependencySynchronize() {}
inline __device__ void cudaTriggerProgrammaticLaunchCompletion() {}

// Occupancy

template <class T>
__host__ __device__ cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T kernel,
                                                                              int blockSize,
                                                                              size_t sharedBytes) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, blockSize,
                                                         sharedBytes);
}
template <class T>
__host__ __device__ cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, T kernel, int blockSize, size_t sharedBytes, unsigned flags) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(blocks, (const void *)kernel,
                                                                  blockSize, sharedBytes, flags);
}
template <class T>
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedBytes, T *kernel, int blocks,
                                                      int blockSize) {
  return ::cudaOccupancyAvailableDynamicSMemPerBlock(sharedBytes, (const void *)kernel, blocks,
                                                     blockSize);
}
template <class T>
cudaError_t cudaOccupancyMaxPotentialClusterSize(int *size, T *kernel,
                                                 const cudaLaunchConfig_t *config) {
  return ::cudaOccupancyMaxPotentialClusterSize(size, (const void *)kernel, config);
}
template <class T>
cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, T *kernel,
                                           const cudaLaunchConfig_t *config) {
  return ::cudaOccupancyMaxActiveClusters(clusters, (const void *)kernel, config);
}

/// Finds the largest block size among those that keep most threads resident.
template <class SharedBytes, class T>
__host__ __device__ cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
    int *gridSize, int *blockSize, T kernel, SharedBytes sharedBytesFor, int sizeLimit = 0,
    unsigned flags = 0) {
  if (!gridSize || !blockSize || !kernel)
    return cudaErrorInvalidValue;
  int device = 0, multiprocessors = 0;
  cudaFuncAttributes attributes;
  cudaError_t error = ::cudaFuncGetAttributes(&attributes, (const void *)kernel);
  if (error || (error = ::cudaGetDevice(&device)) ||
      (error = ::cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device)))
    return error;
  if (sizeLimit <= 0 || sizeLimit > attributes.maxThreadsPerBlock)
    sizeLimit = attributes.maxThreadsPerBlock;
  return cucc::searchBlockSizes<cudaError_t>(
      gridSize, blockSize, sizeLimit, /*warpSize=*/32, multiprocessors, [&](int size, int *blocks) {
        return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
            blocks, (const void *)kernel, size, sharedBytesFor(size), flags);
      });
}
template <class SharedBytes, class T>
__host__ __device__ cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(
    int *gridSize, int *blockSize, T kernel, SharedBytes sharedBytesFor, int sizeLimit = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(gridSize, blockSize, kernel,
                                                                 sharedBytesFor, sizeLimit);
}
template <class T>
__host__ __device__ cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(
    int *gridSize, int *blockSize, T kernel, size_t sharedBytes = 0, int sizeLimit = 0,
    unsigned flags = 0) {
  return cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
      gridSize, blockSize, kernel, [sharedBytes](int) { return sharedBytes; }, sizeLimit, flags);
}
template <class T>
__host__ __device__ cudaError_t cudaOccupancyMaxPotentialBlockSize(int *gridSize, int *blockSize,
                                                                   T kernel, size_t sharedBytes = 0,
                                                                   int sizeLimit = 0) {
  return cudaOccupancyMaxPotentialBlockSizeWithFlags(gridSize, blockSize, kernel, sharedBytes,
                                                     sizeLimit);
}

// Graphs

template <class T>
cudaError_t cudaGraphAddMemcpyNodeToSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                           const cudaGraphNode_t *after, size_t count,
                                           const T &symbol, const void *from, size_t bytes,
                                           size_t offset, cudaMemcpyKind kind) {
  return ::cudaGraphAddMemcpyNodeToSymbol(node, graph, after, count,
                                          (const void *)__builtin_addressof(symbol), from, bytes,
                                          offset, kind);
}
template <class T>
cudaError_t cudaGraphAddMemcpyNodeFromSymbol(cudaGraphNode_t *node, cudaGraph_t graph,
                                             const cudaGraphNode_t *after, size_t count, void *to,
                                             const T &symbol, size_t bytes, size_t offset,
                                             cudaMemcpyKind kind) {
  return ::cudaGraphAddMemcpyNodeFromSymbol(node, graph, after, count, to,
                                            (const void *)__builtin_addressof(symbol), bytes,
                                            offset, kind);
}
template <class T>
cudaError_t cudaGraphMemcpyNodeSetParamsToSymbol(cudaGraphNode_t node, const T &symbol,
                                                 const void *from, size_t bytes, size_t offset,
                                                 cudaMemcpyKind kind) {
  return ::cudaGraphMemcpyNodeSetParamsToSymbol(node, (const void *)__builtin_addressof(symbol),
                                                from, bytes, offset, kind);
}
template <class T>
cudaError_t cudaGraphMemcpyNodeSetParamsFromSymbol(cudaGraphNode_t node, void *to, const T &symbol,
                                                   size_t bytes, size_t offset,
                                                   cudaMemcpyKind kind) {
  return ::cudaGraphMemcpyNodeSetParamsFromSymbol(
      node, to, (const void *)__builtin_addressof(symbol), bytes, offset, kind);
}
template <class T>
cudaError_t cudaGraphExecMemcpyNodeSetParamsToSymbol(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                     const T &symbol, const void *from,
                                                     size_t bytes, size_t offset,
                                                     cudaMemcpyKind kind) {
  return ::cudaGraphExecMemcpyNodeSetParamsToSymbol(
      exec, node, (const void *)__builtin_addressof(symbol), from, bytes, offset, kind);
}
template <class T>
cudaError_t cudaGraphExecMemcpyNodeSetParamsFromSymbol(cudaGraphExec_t exec, cudaGraphNode_t node,
                                                       void *to, const T &symbol, size_t bytes,
                                                       size_t offset, cudaMemcpyKind kind) {
  return ::cudaGraphExecMemcpyNodeSetParamsFromSymbol(
      exec, node, to, (const void *)__builtin_addressof(symbol), bytes, offset, kind);
}
template <class T>
cudaError_t cudaUserObjectCreate(cudaUserObject_t *object, T *owned, unsigned references,
                                 unsigned flags) {
  return ::cudaUserObjectCreate(
      object, owned, [](void *pointer) { delete static_cast<T *>(pointer); }, references, flags);
}
inline cudaError_t cudaGraphInstantiate(cudaGraphExec_t *exec, cudaGraph_t graph,
                                        cudaGraphNode_t *errorNode, char *log, size_t logBytes) {
  if (errorNode)
    *errorNode = nullptr;
  if (log && logBytes)
    *log = '\0';
  return ::cudaGraphInstantiate(exec, graph, 0);
}
inline cudaError_t cudaGraphExecUpdate(cudaGraphExec_t exec, cudaGraph_t graph,
                                       cudaGraphNode_t *errorNode,
                                       cudaGraphExecUpdateResult *result) {
  cudaGraphExecUpdateResultInfo info = {cudaGraphExecUpdateError, nullptr, nullptr};
  cudaError_t error = ::cudaGraphExecUpdate(exec, graph, &info);
  if (errorNode)
    *errorNode = info.errorNode;
  if (result)
    *result = info.result;
  return error;
}

// The signatures of CUDA 12

namespace cucc {
inline cudaMemLocation locationOf(int device) {
  return {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
}
} // namespace cucc

CUCC_REMOVED_FUNCTION cudaError_t cudaMemAdvise(const void *pointer, size_t bytes,
                                                cudaMemoryAdvise advice, int device) {
  return ::cudaMemAdvise(pointer, bytes, advice, cucc::locationOf(device));
}
CUCC_REMOVED_FUNCTION cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes,
                                                       int device, cudaStream_t stream = nullptr) {
  return ::cudaMemPrefetchAsync(pointer, bytes, cucc::locationOf(device), 0, stream);
}
CUCC_REMOVED_FUNCTION cudaError_t cudaStreamGetCaptureInfo(
    cudaStream_t stream, cudaStreamCaptureStatus *status, unsigned long long *id,
    cudaGraph_t *graph, const cudaGraphNode_t **after, size_t *count) {
  return ::cudaStreamGetCaptureInfo(stream, status, id, graph, after, nullptr, count);
}
CUCC_REMOVED_FUNCTION cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream,
                                                                      cudaGraphNode_t *after,
                                                                      size_t count,
                                                                      unsigned flags = 0) {
  return ::cudaStreamUpdateCaptureDependencies(stream, after, nullptr, count, flags);
}
CUCC_REMOVED_FUNCTION cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                                   const cudaGraphNode_t *after, size_t count,
                                                   cudaGraphNodeParams *params) {
  return ::cudaGraphAddNode(node, graph, after, nullptr, count, params);
}
CUCC_REMOVED_FUNCTION cudaError_t cudaGraphGetEdges(cudaGraph_t graph, cudaGraphNode_t *from,
                                                    cudaGraphNode_t *to, size_t *count) {
  return ::cudaGraphGetEdges(graph, from, to, nullptr, count);
}
CUCC_REMOVED_FUNCTION cudaError_t cudaGraphNodeGetDependencies(cudaGraphNode_t node,
                                                               cudaGraphNode_t *nodes,
                                                               size_t *count) {
  return ::cudaGraphNodeGetDependencies(node, nodes, nullptr, count);
}
CUCC_REMOVED_FUNCTION cudaError_t cudaGraphNodeGetDependentNodes(cudaGraphNode_t node,
                                                                 cudaGraphNode_t *nodes,
                                                                 size_t *count) {
  return ::cudaGraphNodeGetDependentNodes(node, nodes, nullptr, count);
}
CUCC_REMOVED_FUNCTION cudaError_t cudaGraphAddDependencies(cudaGraph_t graph,
                                                           const cudaGraphNode_t *from,
                                                           const cudaGraphNode_t *to,
                                                           size_t count) {
  return ::cudaGraphAddDependencies(graph, from, to, nullptr, count);
}
CUCC_REMOVED_FUNCTION cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph,
                                                              const cudaGraphNode_t *from,
                                                              const cudaGraphNode_t *to,
                                                              size_t count) {
  return ::cudaGraphRemoveDependencies(graph, from, to, nullptr, count);
}
#define cudaGraphAddDependencies_v2 cudaGraphAddDependencies
#define cudaGraphAddNode_v2 cudaGraphAddNode
#define cudaGraphGetEdges_v2 cudaGraphGetEdges
#define cudaGraphNodeGetDependencies_v2 cudaGraphNodeGetDependencies
#define cudaGraphNodeGetDependentNodes_v2 cudaGraphNodeGetDependentNodes
#define cudaGraphRemoveDependencies_v2 cudaGraphRemoveDependencies
#define cudaMemAdvise_v2 cudaMemAdvise
#define cudaMemPrefetchAsync_v2 cudaMemPrefetchAsync
#define cudaStreamGetCaptureInfo_v2 cudaStreamGetCaptureInfo
#define cudaStreamGetCaptureInfo_v3 cudaStreamGetCaptureInfo
#define cudaStreamUpdateCaptureDependencies_v2 cudaStreamUpdateCaptureDependencies
}
#endif

#endif
