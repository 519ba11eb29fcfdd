// The C functions of the runtime API. Those marked __device__ can also be called by a kernel.
#ifndef CUCC_CUDA_RUNTIME_API_H
#define CUCC_CUDA_RUNTIME_API_H
// Libraries test this to learn whether the functions are declared.
#define __CUDA_RUNTIME_API_H__
#define __CUDA_DEVICE_RUNTIME_API_H__

#define CUDART_VERSION 13000
#define __CUDART_API_VERSION CUDART_VERSION
#ifdef __CUDACC__
#define CUDART_DEVICE __device__
#else
#define CUDART_DEVICE
#endif

#include "builtin_types.h"

#include <stdlib.h>

CUCC_BEGIN_C

// Errors and versions

__host__ __device__ cudaError_t cudaGetLastError(void);
__host__ __device__ cudaError_t cudaPeekAtLastError(void);
__host__ __device__ const char *cudaGetErrorName(cudaError_t error);
__host__ __device__ const char *cudaGetErrorString(cudaError_t error);
__host__ __device__ cudaError_t cudaRuntimeGetVersion(int *version);
cudaError_t cudaDriverGetVersion(int *version);
cudaError_t
cudaGetDriverEntryPoint(const char *symbol, void **function, unsigned long long flags,
                        enum cudaDriverEntryPointQueryResult *result CUCC_DEFAULT(nullptr))
    CUCC_PTSZ(cudaGetDriverEntryPoint);
cudaError_t
cudaGetDriverEntryPointByVersion(const char *symbol, void **function, unsigned version,
                                 unsigned long long flags,
                                 enum cudaDriverEntryPointQueryResult *result CUCC_DEFAULT(nullptr))
    CUCC_PTSZ(cudaGetDriverEntryPointByVersion);

// The log of why calls were refused

typedef void (*cudaLogsCallback_t)(void *data, cudaLogLevel level, char *message, size_t length);
cudaError_t cudaLogsRegisterCallback(cudaLogsCallback_t callback, void *data,
                                     cudaLogsCallbackHandle *handle);
cudaError_t cudaLogsUnregisterCallback(cudaLogsCallbackHandle handle);
cudaError_t cudaLogsCurrent(cudaLogIterator *iterator, unsigned flags);
cudaError_t cudaLogsDumpToFile(cudaLogIterator *iterator, const char *path, unsigned flags);
cudaError_t cudaLogsDumpToMemory(cudaLogIterator *iterator, char *buffer, size_t *bytes,
                                 unsigned flags);

// Devices

__host__ __device__ cudaError_t cudaGetDeviceCount(int *count);
__host__ __device__ cudaError_t cudaGetDevice(int *device);
cudaError_t cudaSetDevice(int device);
cudaError_t cudaInitDevice(int device, unsigned deviceFlags, unsigned flags);
cudaError_t cudaChooseDevice(int *device, const struct cudaDeviceProp *wanted);
cudaError_t cudaSetValidDevices(int *devices, int count);
cudaError_t cudaGetDeviceFlags(unsigned *flags);
cudaError_t cudaSetDeviceFlags(unsigned flags);
cudaError_t cudaGetDeviceProperties(struct cudaDeviceProp *properties, int device);
__host__ __device__ cudaError_t cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr attribute,
                                                       int device);
cudaError_t cudaDeviceGetPCIBusId(char *text, int capacity, int device);
cudaError_t cudaDeviceGetByPCIBusId(int *device, const char *text);
__host__ __device__ cudaError_t cudaDeviceGetLimit(size_t *value, enum cudaLimit limit);
cudaError_t cudaDeviceSetLimit(enum cudaLimit limit, size_t value);
__host__ __device__ cudaError_t cudaDeviceGetCacheConfig(enum cudaFuncCache *config);
cudaError_t cudaDeviceSetCacheConfig(enum cudaFuncCache config);
__host__ __device__ cudaError_t cudaDeviceGetSharedMemConfig(enum cudaSharedMemConfig *config);
cudaError_t cudaDeviceSetSharedMemConfig(enum cudaSharedMemConfig config);
cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest);
cudaError_t cudaCtxResetPersistingL2Cache(void);
__host__ __device__ cudaError_t cudaDeviceSynchronize(void);
// CUB 1 calls it by this name from device code.
#define __cudaDeviceSynchronizeDeprecationAvoidance cudaDeviceSynchronize
cudaError_t cudaDeviceReset(void);
cudaError_t cudaDeviceCanAccessPeer(int *can, int device, int peer);
cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags);
cudaError_t cudaDeviceDisablePeerAccess(int peer);
cudaError_t cudaDeviceGetP2PAttribute(int *value, enum cudaDeviceP2PAttr attribute, int device,
                                      int peer);
cudaError_t cudaDeviceGetHostAtomicCapabilities(unsigned *capabilities,
                                                const enum cudaAtomicOperation *operations,
                                                unsigned count, int device);
cudaError_t cudaDeviceGetP2PAtomicCapabilities(unsigned *capabilities,
                                               const enum cudaAtomicOperation *operations,
                                               unsigned count, int device, int peer);

// Streams

cudaError_t cudaStreamCreate(cudaStream_t *stream);
__host__ __device__ cudaError_t cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags);
cudaError_t cudaStreamCreateWithPriority(cudaStream_t *stream, unsigned flags, int priority);
__host__ __device__ cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamGetFlags(cudaStream_t stream, unsigned *flags) CUCC_PTSZ(cudaStreamGetFlags);
cudaError_t cudaStreamGetPriority(cudaStream_t stream, int *priority)
    CUCC_PTSZ(cudaStreamGetPriority);
cudaError_t cudaStreamGetId(cudaStream_t stream, unsigned long long *id) CUCC_PTSZ(cudaStreamGetId);
cudaError_t cudaStreamGetDevice(cudaStream_t stream, int *device) CUCC_PTSZ(cudaStreamGetDevice);
cudaError_t cudaStreamGetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   cudaLaunchAttributeValue *value)
    CUCC_PTSZ(cudaStreamGetAttribute);
cudaError_t cudaStreamSetAttribute(cudaStream_t stream, cudaLaunchAttributeID attribute,
                                   const cudaLaunchAttributeValue *value)
    CUCC_PTSZ(cudaStreamSetAttribute);
cudaError_t cudaStreamCopyAttributes(cudaStream_t to, cudaStream_t from)
    CUCC_PTSZ(cudaStreamCopyAttributes);
cudaError_t cudaStreamQuery(cudaStream_t stream) CUCC_PTSZ(cudaStreamQuery);
cudaError_t cudaStreamSynchronize(cudaStream_t stream) CUCC_PTSZ(cudaStreamSynchronize);
__host__ __device__ cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event,
                                                    unsigned flags CUCC_DEFAULT(0))
    CUCC_PTSZ(cudaStreamWaitEvent);
cudaError_t cudaStreamAddCallback(cudaStream_t stream, cudaStreamCallback_t callback,
                                  void *userData, unsigned flags) CUCC_PTSZ(cudaStreamAddCallback);
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void *userData)
    CUCC_PTSZ(cudaLaunchHostFunc);

// Events

cudaError_t cudaEventCreate(cudaEvent_t *event);
__host__ __device__ cudaError_t cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags);
__host__ __device__ cudaError_t cudaEventDestroy(cudaEvent_t event);
__host__ __device__ cudaError_t cudaEventRecord(cudaEvent_t event,
                                                cudaStream_t stream CUCC_DEFAULT(nullptr))
    CUCC_PTSZ(cudaEventRecord);
__host__ __device__ cudaError_t cudaEventRecordWithFlags(cudaEvent_t event,
                                                         cudaStream_t stream CUCC_DEFAULT(nullptr),
                                                         unsigned flags CUCC_DEFAULT(0))
    CUCC_PTSZ(cudaEventRecordWithFlags);
cudaError_t cudaEventQuery(cudaEvent_t event);
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end);

// Kernels

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                             size_t sharedBytes, cudaStream_t stream) CUCC_PTSZ(cudaLaunchKernel);
cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel,
                                void **arguments) CUCC_PTSZ(cudaLaunchKernelExC);
cudaError_t cudaLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t sharedBytes, cudaStream_t stream)
    CUCC_PTSZ(cudaLaunchCooperativeKernel);
__host__ __device__ cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes,
                                                      const void *kernel);
cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value);
cudaError_t cudaFuncSetCacheConfig(const void *kernel, enum cudaFuncCache config);
cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, enum cudaSharedMemConfig config);
cudaError_t cudaFuncGetName(const char **name, const void *kernel);
cudaError_t cudaFuncGetParamInfo(const void *kernel, size_t index, size_t *offset, size_t *bytes);
cudaError_t cudaGetFuncBySymbol(cudaFunction_t *function, const void *kernel);
cudaError_t cudaGetKernel(cudaKernel_t *handle, const void *kernel);
__host__ __device__ cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks,
                                                                              const void *kernel,
                                                                              int blockSize,
                                                                              size_t sharedBytes);
__host__ __device__ cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, const void *kernel, int blockSize, size_t sharedBytes, unsigned flags);
cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t *sharedBytes, const void *kernel,
                                                      int blocks, int blockSize);
cudaError_t cudaOccupancyMaxPotentialClusterSize(int *size, const void *kernel,
                                                 const cudaLaunchConfig_t *config);
cudaError_t cudaOccupancyMaxActiveClusters(int *clusters, const void *kernel,
                                           const cudaLaunchConfig_t *config);

// What `kernel<<<...>>>(...)` is made of: the first two on the host, the others in a kernel.
__host__ __device__ unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block,
                                                         size_t sharedBytes CUCC_DEFAULT(0),
                                                         cudaStream_t stream CUCC_DEFAULT(nullptr))
    CUCC_PTSZ(__cudaPushCallConfiguration);
cudaError_t __cudaPopCallConfiguration(dim3 *grid, dim3 *block, size_t *sharedBytes, void *stream);
__device__ void *cudaGetParameterBuffer(size_t alignment, size_t bytes);
__device__ cudaError_t __cucc_launch_device(const void *kernel, void *parameters, const dim3 *grid,
                                            const dim3 *block, unsigned sharedBytes,
                                            cudaStream_t stream);
// Device code passes small structures in another way than the runtime would expect.
static __inline__ __device__ cudaError_t cudaLaunchDevice(void *kernel, void *parameters, dim3 grid,
                                                          dim3 block, unsigned sharedBytes,
                                                          cudaStream_t stream) {
  return __cucc_launch_device(kernel, parameters, &grid, &block, sharedBytes, stream);
}
/// A buffer that knows its launch: room for any kernel's parameters, and then the configuration.
struct __cucc_launch_buffer {
  char parameters[32768];
  void *kernel;
  dim3 grid, block;
  unsigned sharedBytes;
};
static __inline__ __device__ void *cudaGetParameterBufferV2(void *kernel, dim3 grid, dim3 block,
                                                            unsigned sharedBytes) {
  struct __cucc_launch_buffer *buffer =
      (struct __cucc_launch_buffer *)cudaGetParameterBuffer(1, sizeof *buffer);
  buffer->kernel = kernel;
  buffer->grid = grid;
  buffer->block = block;
  buffer->sharedBytes = sharedBytes;
  return buffer;
}
static __inline__ __device__ cudaError_t cudaLaunchDeviceV2(void *parameters, cudaStream_t stream) {
  const struct __cucc_launch_buffer *buffer = (struct __cucc_launch_buffer *)parameters;
  return cudaLaunchDevice(buffer->kernel, parameters, buffer->grid, buffer->block,
                          buffer->sharedBytes, stream);
}

// Libraries

cudaError_t cudaLibraryLoadData(cudaLibrary_t *library, const void *image,
                                enum cudaJitOption *jitOptions, void **jitValues,
                                unsigned jitOptionCount, enum cudaLibraryOption *options,
                                void **values, unsigned optionCount);
cudaError_t cudaLibraryLoadFromFile(cudaLibrary_t *library, const char *path,
                                    enum cudaJitOption *jitOptions, void **jitValues,
                                    unsigned jitOptionCount, enum cudaLibraryOption *options,
                                    void **values, unsigned optionCount);
cudaError_t cudaLibraryUnload(cudaLibrary_t library);
cudaError_t cudaLibraryGetKernel(cudaKernel_t *kernel, cudaLibrary_t library, const char *name);
cudaError_t cudaLibraryGetKernelCount(unsigned *count, cudaLibrary_t library);
cudaError_t cudaLibraryEnumerateKernels(cudaKernel_t *kernels, unsigned count,
                                        cudaLibrary_t library);
cudaError_t cudaLibraryGetGlobal(void **pointer, size_t *bytes, cudaLibrary_t library,
                                 const char *name);
cudaError_t cudaLibraryGetManaged(void **pointer, size_t *bytes, cudaLibrary_t library,
                                  const char *name);
cudaError_t cudaLibraryGetUnifiedFunction(void **function, cudaLibrary_t library, const char *name);
cudaError_t cudaKernelSetAttributeForDevice(cudaKernel_t kernel, enum cudaFuncAttribute attribute,
                                            int value, int device);

// Allocation

__host__ __device__ cudaError_t cudaMalloc(void **pointer, size_t bytes);
cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height);
cudaError_t cudaMalloc3D(struct cudaPitchedPtr *pointer, struct cudaExtent extent);
cudaError_t cudaMallocManaged(void **pointer, size_t bytes,
                              unsigned flags CUCC_DEFAULT(cudaMemAttachGlobal));
__host__ __device__ cudaError_t cudaFree(void *pointer);
cudaError_t cudaMallocHost(void **pointer, size_t bytes);
cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags);
cudaError_t cudaFreeHost(void *pointer);
cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags);
cudaError_t cudaHostUnregister(void *pointer);
cudaError_t cudaHostGetDevicePointer(void **device, void *host, unsigned flags);
cudaError_t cudaHostGetFlags(unsigned *flags, void *host);
cudaError_t cudaMemGetInfo(size_t *available, size_t *total);
cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *pointer);
cudaError_t cudaGetSymbolAddress(void **pointer, const void *symbol);
cudaError_t cudaGetSymbolSize(size_t *bytes, const void *symbol);

// Hints about managed memory

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, struct cudaMemLocation location,
                                 unsigned flags, cudaStream_t stream CUCC_DEFAULT(nullptr))
    CUCC_PTSZ(cudaMemPrefetchAsync);
cudaError_t cudaMemPrefetchBatchAsync(void **pointers, size_t *bytes, size_t count,
                                      struct cudaMemLocation *locations, size_t *firstRanges,
                                      size_t locationCount, unsigned long long flags,
                                      cudaStream_t stream) CUCC_PTSZ(cudaMemPrefetchBatchAsync);
cudaError_t cudaMemDiscardBatchAsync(void **pointers, size_t *bytes, size_t count,
                                     unsigned long long flags, cudaStream_t stream)
    CUCC_PTSZ(cudaMemDiscardBatchAsync);
cudaError_t cudaMemDiscardAndPrefetchBatchAsync(void **pointers, size_t *bytes, size_t count,
                                                struct cudaMemLocation *locations,
                                                size_t *firstRanges, size_t locationCount,
                                                unsigned long long flags, cudaStream_t stream)
    CUCC_PTSZ(cudaMemDiscardAndPrefetchBatchAsync);
cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, enum cudaMemoryAdvise advice,
                          struct cudaMemLocation location);
cudaError_t cudaMemRangeGetAttribute(void *value, size_t valueBytes,
                                     enum cudaMemRangeAttribute attribute, const void *pointer,
                                     size_t bytes);
cudaError_t cudaMemRangeGetAttributes(void **values, size_t *valueBytes,
                                      enum cudaMemRangeAttribute *attributes, size_t count,
                                      const void *pointer, size_t bytes);
cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer,
                                     size_t bytes CUCC_DEFAULT(0),
                                     unsigned flags CUCC_DEFAULT(cudaMemAttachSingle))
    CUCC_PTSZ(cudaStreamAttachMemAsync);

// Pools

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream)
    CUCC_PTSZ(cudaMallocAsync);
cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) CUCC_PTSZ(cudaMallocFromPoolAsync);
cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) CUCC_PTSZ(cudaFreeAsync);
cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device);
cudaError_t cudaMemGetDefaultMemPool(cudaMemPool_t *pool, struct cudaMemLocation *location,
                                     enum cudaMemAllocationType type);
cudaError_t cudaMemGetMemPool(cudaMemPool_t *pool, struct cudaMemLocation *location,
                              enum cudaMemAllocationType type);
cudaError_t cudaMemSetMemPool(struct cudaMemLocation *location, enum cudaMemAllocationType type,
                              cudaMemPool_t pool);
cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device);
cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool);
cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const struct cudaMemPoolProps *properties);
cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool);
cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t keptBytes);
cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                    void *value);
cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, enum cudaMemPoolAttr attribute,
                                    void *value);
cudaError_t cudaMemPoolGetAccess(enum cudaMemAccessFlags *flags, cudaMemPool_t pool,
                                 struct cudaMemLocation *location);
cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const struct cudaMemAccessDesc *access,
                                 size_t count);

// Sharing between processes

cudaError_t cudaIpcGetMemHandle(cudaIpcMemHandle_t *handle, void *pointer);
cudaError_t cudaIpcOpenMemHandle(void **pointer, cudaIpcMemHandle_t handle, unsigned flags);
cudaError_t cudaIpcCloseMemHandle(void *pointer);
cudaError_t cudaIpcGetEventHandle(cudaIpcEventHandle_t *handle, cudaEvent_t event);
cudaError_t cudaIpcOpenEventHandle(cudaEvent_t *event, cudaIpcEventHandle_t handle);
cudaError_t cudaMemPoolExportToShareableHandle(void *handle, cudaMemPool_t pool,
                                               enum cudaMemAllocationHandleType type,
                                               unsigned flags);
cudaError_t cudaMemPoolImportFromShareableHandle(cudaMemPool_t *pool, void *handle,
                                                 enum cudaMemAllocationHandleType type,
                                                 unsigned flags);
cudaError_t cudaMemPoolExportPointer(struct cudaMemPoolPtrExportData *data, void *pointer);
cudaError_t cudaMemPoolImportPointer(void **pointer, cudaMemPool_t pool,
                                     struct cudaMemPoolPtrExportData *data);

// Copies and fills

/// Declares a copy or a fill, and its counterpart that also takes a stream.
#define CUCC_RUNTIME_TRANSFER(synchronous, asynchronous, ...)                                      \
  cudaError_t synchronous(__VA_ARGS__) CUCC_PTDS(synchronous);                                     \
  cudaError_t asynchronous(__VA_ARGS__, cudaStream_t stream CUCC_DEFAULT(nullptr))                 \
      CUCC_PTSZ(asynchronous)

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind)
    CUCC_PTDS(cudaMemcpy);
__host__ __device__ cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes,
                                                enum cudaMemcpyKind kind,
                                                cudaStream_t stream CUCC_DEFAULT(nullptr))
    CUCC_PTSZ(cudaMemcpyAsync);
cudaError_t cudaMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width,
                         size_t height, enum cudaMemcpyKind kind) CUCC_PTDS(cudaMemcpy2D);
__host__ __device__ cudaError_t cudaMemcpy2DAsync(void *to, size_t toPitch, const void *from,
                                                  size_t fromPitch, size_t width, size_t height,
                                                  enum cudaMemcpyKind kind,
                                                  cudaStream_t stream CUCC_DEFAULT(nullptr))
    CUCC_PTSZ(cudaMemcpy2DAsync);
cudaError_t cudaMemcpy3D(const struct cudaMemcpy3DParms *copy) CUCC_PTDS(cudaMemcpy3D);
__host__ __device__ cudaError_t cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *copy,
                                                  cudaStream_t stream CUCC_DEFAULT(nullptr))
    CUCC_PTSZ(cudaMemcpy3DAsync);
cudaError_t cudaMemcpyPeer(void *to, int toDevice, const void *from, int fromDevice, size_t bytes);
cudaError_t cudaMemcpyPeerAsync(void *to, int toDevice, const void *from, int fromDevice,
                                size_t bytes, cudaStream_t stream CUCC_DEFAULT(nullptr));
CUCC_RUNTIME_TRANSFER(cudaMemcpy3DPeer, cudaMemcpy3DPeerAsync,
                      const struct cudaMemcpy3DPeerParms *copy);
cudaError_t cudaMemcpyBatchAsync(void *const *to, const void *const *from, const size_t *bytes,
                                 size_t count, struct cudaMemcpyAttributes *attributes,
                                 size_t *firstCopies, size_t attributeCount, cudaStream_t stream)
    CUCC_PTSZ(cudaMemcpyBatchAsync);
cudaError_t cudaMemcpy3DBatchAsync(size_t count, struct cudaMemcpy3DBatchOp *copies,
                                   unsigned long long flags, cudaStream_t stream)
    CUCC_PTSZ(cudaMemcpy3DBatchAsync);
cudaError_t cudaMemcpyToSymbol(const void *symbol, const void *from, size_t bytes,
                               size_t offset CUCC_DEFAULT(0),
                               enum cudaMemcpyKind kind CUCC_DEFAULT(cudaMemcpyHostToDevice))
    CUCC_PTDS(cudaMemcpyToSymbol);
cudaError_t cudaMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes,
                                    size_t offset, enum cudaMemcpyKind kind,
                                    cudaStream_t stream CUCC_DEFAULT(nullptr))
    CUCC_PTSZ(cudaMemcpyToSymbolAsync);
cudaError_t cudaMemcpyFromSymbol(void *to, const void *symbol, size_t bytes,
                                 size_t offset CUCC_DEFAULT(0),
                                 enum cudaMemcpyKind kind CUCC_DEFAULT(cudaMemcpyDeviceToHost))
    CUCC_PTDS(cudaMemcpyFromSymbol);
cudaError_t cudaMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset,
                                      enum cudaMemcpyKind kind,
                                      cudaStream_t stream CUCC_DEFAULT(nullptr))
    CUCC_PTSZ(cudaMemcpyFromSymbolAsync);
cudaError_t cudaMemset(void *to, int value, size_t bytes) CUCC_PTDS(cudaMemset);
__host__ __device__ cudaError_t cudaMemsetAsync(void *to, int value, size_t bytes,
                                                cudaStream_t stream CUCC_DEFAULT(nullptr))
    CUCC_PTSZ(cudaMemsetAsync);
cudaError_t cudaMemset2D(void *to, size_t pitch, int value, size_t width, size_t height)
    CUCC_PTDS(cudaMemset2D);
__host__ __device__ cudaError_t cudaMemset2DAsync(void *to, size_t pitch, int value, size_t width,
                                                  size_t height,
                                                  cudaStream_t stream CUCC_DEFAULT(nullptr))
    CUCC_PTSZ(cudaMemset2DAsync);
cudaError_t cudaMemset3D(struct cudaPitchedPtr to, int value, struct cudaExtent extent)
    CUCC_PTDS(cudaMemset3D);
__host__ __device__ cudaError_t cudaMemset3DAsync(struct cudaPitchedPtr to, int value,
                                                  struct cudaExtent extent,
                                                  cudaStream_t stream CUCC_DEFAULT(nullptr))
    CUCC_PTSZ(cudaMemset3DAsync);

// Arrays

struct cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                                   enum cudaChannelFormatKind kind);
cudaError_t cudaMallocArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                            size_t width, size_t height CUCC_DEFAULT(0),
                            unsigned flags CUCC_DEFAULT(0));
cudaError_t cudaMalloc3DArray(cudaArray_t *array, const struct cudaChannelFormatDesc *format,
                              struct cudaExtent extent, unsigned flags CUCC_DEFAULT(0));
cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *mipmap,
                                     const struct cudaChannelFormatDesc *format,
                                     struct cudaExtent extent, unsigned levels,
                                     unsigned flags CUCC_DEFAULT(0));
cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *array, cudaMipmappedArray_const_t mipmap,
                                       unsigned level);
cudaError_t cudaFreeArray(cudaArray_t array);
cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap);
cudaError_t cudaArrayGetInfo(struct cudaChannelFormatDesc *format, struct cudaExtent *extent,
                             unsigned *flags, cudaArray_t array);
cudaError_t cudaGetChannelDesc(struct cudaChannelFormatDesc *format, cudaArray_const_t array);
cudaError_t cudaArrayGetPlane(cudaArray_t *plane, cudaArray_t array, unsigned index);
cudaError_t cudaArrayGetSparseProperties(struct cudaArraySparseProperties *properties,
                                         cudaArray_t array);
cudaError_t cudaMipmappedArrayGetSparseProperties(struct cudaArraySparseProperties *properties,
                                                  cudaMipmappedArray_t mipmap);
cudaError_t cudaArrayGetMemoryRequirements(struct cudaArrayMemoryRequirements *requirements,
                                           cudaArray_t array, int device);
cudaError_t
cudaMipmappedArrayGetMemoryRequirements(struct cudaArrayMemoryRequirements *requirements,
                                        cudaMipmappedArray_t mipmap, int device);
CUCC_RUNTIME_TRANSFER(cudaMemcpy2DToArray, cudaMemcpy2DToArrayAsync, cudaArray_t to, size_t x,
                      size_t y, const void *from, size_t pitch, size_t width, size_t height,
                      enum cudaMemcpyKind kind);
CUCC_RUNTIME_TRANSFER(cudaMemcpy2DFromArray, cudaMemcpy2DFromArrayAsync, void *to, size_t pitch,
                      cudaArray_const_t from, size_t x, size_t y, size_t width, size_t height,
                      enum cudaMemcpyKind kind);
cudaError_t
cudaMemcpy2DArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                         size_t fromX, size_t fromY, size_t width, size_t height,
                         enum cudaMemcpyKind kind CUCC_DEFAULT(cudaMemcpyDeviceToDevice))
    CUCC_PTDS(cudaMemcpy2DArrayToArray);
CUCC_RUNTIME_TRANSFER(cudaMemcpyToArray, cudaMemcpyToArrayAsync, cudaArray_t to, size_t x, size_t y,
                      const void *from, size_t bytes, enum cudaMemcpyKind kind);
CUCC_RUNTIME_TRANSFER(cudaMemcpyFromArray, cudaMemcpyFromArrayAsync, void *to,
                      cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                      enum cudaMemcpyKind kind);
cudaError_t cudaMemcpyArrayToArray(cudaArray_t to, size_t toX, size_t toY, cudaArray_const_t from,
                                   size_t fromX, size_t fromY, size_t bytes,
                                   enum cudaMemcpyKind kind CUCC_DEFAULT(cudaMemcpyDeviceToDevice))
    CUCC_PTDS(cudaMemcpyArrayToArray);

// Textures and surfaces

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture,
                                    const struct cudaResourceDesc *resource,
                                    const struct cudaTextureDesc *sampling,
                                    const struct cudaResourceViewDesc *view);
cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture);
cudaError_t cudaGetTextureObjectResourceDesc(struct cudaResourceDesc *resource,
                                             cudaTextureObject_t texture);
cudaError_t cudaGetTextureObjectTextureDesc(struct cudaTextureDesc *sampling,
                                            cudaTextureObject_t texture);
cudaError_t cudaGetTextureObjectResourceViewDesc(struct cudaResourceViewDesc *view,
                                                 cudaTextureObject_t texture);
cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t *width,
                                                 const struct cudaChannelFormatDesc *format,
                                                 int device);
cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *surface,
                                    const struct cudaResourceDesc *resource);
cudaError_t cudaDestroySurfaceObject(cudaSurfaceObject_t surface);
cudaError_t cudaGetSurfaceObjectResourceDesc(struct cudaResourceDesc *resource,
                                             cudaSurfaceObject_t surface);

// What cucc does not support

#define CUCC_IN_RUNTIME(...) __VA_ARGS__
#define CUCC_IN_DRIVER(...)
#include "cucc/api/unsupported_functions.def"

CUCC_END_C

// The names that CUDA 13 removed. In C++ they are templates, and a program may include this header
// within `extern "C"`.

#ifdef __cplusplus
extern "C++" {
#endif
CUCC_REMOVED_FUNCTION cudaError_t cudaThreadSynchronize(void) { return cudaDeviceSynchronize(); }
CUCC_REMOVED_FUNCTION cudaError_t cudaThreadExit(void) { return cudaDeviceReset(); }
CUCC_REMOVED_FUNCTION cudaError_t cudaThreadGetLimit(size_t *value, enum cudaLimit limit) {
  return cudaDeviceGetLimit(value, limit);
}
CUCC_REMOVED_FUNCTION cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value) {
  return cudaDeviceSetLimit(limit, value);
}
CUCC_REMOVED_FUNCTION cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache *config) {
  return cudaDeviceGetCacheConfig(config);
}
CUCC_REMOVED_FUNCTION cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache config) {
  return cudaDeviceSetCacheConfig(config);
}
#ifdef __cplusplus
}
#endif

#include "cucc/api/graph_functions.h"
#include "cucc/api/graphics_functions.h"

#endif
