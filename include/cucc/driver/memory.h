// The driver API's allocations, pools, virtual memory, copies and fills.
#ifndef CUCC_DRIVER_MEMORY_H
#define CUCC_DRIVER_MEMORY_H

#include "devices.h"

typedef struct CUarray_st *CUarray;
typedef struct CUmemPoolHandle_st *CUmemoryPool;
typedef unsigned long long CUmemGenericAllocationHandle;

#define CU_MEMHOSTALLOC_PORTABLE 0x01
#define CU_MEMHOSTALLOC_DEVICEMAP 0x02
#define CU_MEMHOSTALLOC_WRITECOMBINED 0x04
#define CU_MEMHOSTREGISTER_PORTABLE 0x01
#define CU_MEMHOSTREGISTER_DEVICEMAP 0x02
#define CU_MEMHOSTREGISTER_IOMEMORY 0x04
#define CU_MEMHOSTREGISTER_READ_ONLY 0x08
#define CU_IPC_HANDLE_SIZE 64

typedef enum CUmemorytype_enum {
  CU_MEMORYTYPE_HOST = 1,
  CU_MEMORYTYPE_DEVICE,
  CU_MEMORYTYPE_ARRAY,
  CU_MEMORYTYPE_UNIFIED
} CUmemorytype;
typedef enum CUmemAttach_flags_enum {
  CU_MEM_ATTACH_GLOBAL = 1,
  CU_MEM_ATTACH_HOST,
  CU_MEM_ATTACH_SINGLE = 4
} CUmemAttach_flags;
typedef enum CUpointer_attribute_enum {
  CU_POINTER_ATTRIBUTE_CONTEXT = 1,
  CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
  CU_POINTER_ATTRIBUTE_DEVICE_POINTER,
  CU_POINTER_ATTRIBUTE_HOST_POINTER,
  CU_POINTER_ATTRIBUTE_P2P_TOKENS,
  CU_POINTER_ATTRIBUTE_SYNC_MEMOPS,
  CU_POINTER_ATTRIBUTE_BUFFER_ID,
  CU_POINTER_ATTRIBUTE_IS_MANAGED,
  CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL,
  CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE,
  CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
  CU_POINTER_ATTRIBUTE_RANGE_SIZE,
  CU_POINTER_ATTRIBUTE_MAPPED,
  CU_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES,
  CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE,
  CU_POINTER_ATTRIBUTE_ACCESS_FLAGS,
  CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE,
  CU_POINTER_ATTRIBUTE_MAPPING_SIZE,
  CU_POINTER_ATTRIBUTE_MAPPING_BASE_ADDR,
  CU_POINTER_ATTRIBUTE_MEMORY_BLOCK_ID,
  CU_POINTER_ATTRIBUTE_IS_HW_DECOMPRESS_CAPABLE
} CUpointer_attribute;
typedef enum CUDA_POINTER_ATTRIBUTE_ACCESS_FLAGS_enum {
  CU_POINTER_ATTRIBUTE_ACCESS_FLAG_NONE,
  CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READ,
  CU_POINTER_ATTRIBUTE_ACCESS_FLAG_READWRITE = 3
} CUDA_POINTER_ATTRIBUTE_ACCESS_FLAGS;
typedef enum CUipcMem_flags_enum { CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS = 1 } CUipcMem_flags;
typedef enum CUmemAllocationGranularity_flags_enum {
  CU_MEM_ALLOC_GRANULARITY_MINIMUM,
  CU_MEM_ALLOC_GRANULARITY_RECOMMENDED
} CUmemAllocationGranularity_flags;
typedef enum CUmemAllocationCompType_enum {
  CU_MEM_ALLOCATION_COMP_NONE,
  CU_MEM_ALLOCATION_COMP_GENERIC
} CUmemAllocationCompType;

typedef struct CUipcEventHandle_st {
  char reserved[CU_IPC_HANDLE_SIZE];
} CUipcEventHandle;
typedef struct CUipcMemHandle_st {
  char reserved[CU_IPC_HANDLE_SIZE];
} CUipcMemHandle;
typedef struct CUmemAllocationProp_st {
  CUmemAllocationType type;
  CUmemAllocationHandleType requestedHandleTypes;
  CUmemLocation location;
  void *win32HandleMetaData;
  struct {
    unsigned char compressionType, gpuDirectRDMACapable;
    unsigned short usage;
    unsigned char reserved[4];
  } allocFlags;
} CUmemAllocationProp;

/// One end of a copy is in the host's memory, the device's or an array.
#define CUCC_COPY_END(end, Byte)                                                                   \
  CUmemorytype end##MemoryType;                                                                    \
  Byte *end##Host;                                                                                 \
  CUdeviceptr end##Device;                                                                         \
  CUarray end##Array
typedef struct CUDA_MEMCPY2D_st {
  size_t srcXInBytes, srcY;
  CUCC_COPY_END(src, const void);
  size_t srcPitch, dstXInBytes, dstY;
  CUCC_COPY_END(dst, void);
  size_t dstPitch, WidthInBytes, Height;
} CUDA_MEMCPY2D;
#define CUCC_COPY_3D(name, afterSource, afterDestination)                                          \
  typedef struct name##_st {                                                                       \
    size_t srcXInBytes, srcY, srcZ, srcLOD;                                                        \
    CUCC_COPY_END(src, const void);                                                                \
    afterSource;                                                                                   \
    size_t srcPitch, srcHeight, dstXInBytes, dstY, dstZ, dstLOD;                                   \
    CUCC_COPY_END(dst, void);                                                                      \
    afterDestination;                                                                              \
    size_t dstPitch, dstHeight, WidthInBytes, Height, Depth;                                       \
  } name
CUCC_COPY_3D(CUDA_MEMCPY3D, void *reserved0, void *reserved1);
CUCC_COPY_3D(CUDA_MEMCPY3D_PEER, CUcontext srcContext, CUcontext dstContext);
#undef CUCC_COPY_3D
#undef CUCC_COPY_END

CUCC_BEGIN_C

// Allocation

#define cuMemAlloc cuMemAlloc_v2
CUresult cuMemAlloc(CUdeviceptr *pointer, size_t bytes);
#define cuMemAllocPitch cuMemAllocPitch_v2
CUresult cuMemAllocPitch(CUdeviceptr *pointer, size_t *pitch, size_t width, size_t height,
                         unsigned elementBytes);
CUresult cuMemAllocManaged(CUdeviceptr *pointer, size_t bytes, unsigned flags);
#define cuMemFree cuMemFree_v2
CUresult cuMemFree(CUdeviceptr pointer);
#define cuMemAllocHost cuMemAllocHost_v2
CUresult cuMemAllocHost(void **pointer, size_t bytes);
CUresult cuMemHostAlloc(void **pointer, size_t bytes, unsigned flags);
CUresult cuMemFreeHost(void *pointer);
#define cuMemHostRegister cuMemHostRegister_v2
CUresult cuMemHostRegister(void *pointer, size_t bytes, unsigned flags);
CUresult cuMemHostUnregister(void *pointer);
#define cuMemHostGetDevicePointer cuMemHostGetDevicePointer_v2
CUresult cuMemHostGetDevicePointer(CUdeviceptr *device, void *host, unsigned flags);
CUresult cuMemHostGetFlags(unsigned *flags, void *host);
#define cuMemGetInfo cuMemGetInfo_v2
CUresult cuMemGetInfo(size_t *available, size_t *total);
#define cuMemGetAddressRange cuMemGetAddressRange_v2
CUresult cuMemGetAddressRange(CUdeviceptr *base, size_t *bytes, CUdeviceptr pointer);
CUresult cuPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr pointer);
CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **values,
                                CUdeviceptr pointer);
CUresult cuPointerSetAttribute(const void *value, CUpointer_attribute attribute,
                               CUdeviceptr pointer);

// Hints about managed memory

#define cuMemPrefetchAsync cuMemPrefetchAsync_v2
CUresult cuMemPrefetchAsync(CUdeviceptr pointer, size_t bytes, CUmemLocation location,
                            unsigned flags, CUstream stream) CUCC_PTSZ(cuMemPrefetchAsync_v2);
CUresult cuMemPrefetchBatchAsync(CUdeviceptr *pointers, size_t *bytes, size_t count,
                                 CUmemLocation *locations, size_t *firstRanges,
                                 size_t locationCount, unsigned long long flags, CUstream stream)
    CUCC_PTSZ(cuMemPrefetchBatchAsync);
CUresult cuMemDiscardBatchAsync(CUdeviceptr *pointers, size_t *bytes, size_t count,
                                unsigned long long flags, CUstream stream)
    CUCC_PTSZ(cuMemDiscardBatchAsync);
CUresult cuMemDiscardAndPrefetchBatchAsync(CUdeviceptr *pointers, size_t *bytes, size_t count,
                                           CUmemLocation *locations, size_t *firstRanges,
                                           size_t locationCount, unsigned long long flags,
                                           CUstream stream)
    CUCC_PTSZ(cuMemDiscardAndPrefetchBatchAsync);
#define cuMemAdvise cuMemAdvise_v2
CUresult cuMemAdvise(CUdeviceptr pointer, size_t bytes, CUmem_advise advice,
                     CUmemLocation location);
CUresult cuMemRangeGetAttribute(void *value, size_t valueBytes, CUmem_range_attribute attribute,
                                CUdeviceptr pointer, size_t bytes);
CUresult cuMemRangeGetAttributes(void **values, size_t *valueBytes,
                                 CUmem_range_attribute *attributes, size_t count,
                                 CUdeviceptr pointer, size_t bytes);
CUresult cuStreamAttachMemAsync(CUstream stream, CUdeviceptr pointer, size_t bytes, unsigned flags)
    CUCC_PTSZ(cuStreamAttachMemAsync);

// Pools

CUresult cuMemAllocAsync(CUdeviceptr *pointer, size_t bytes, CUstream stream)
    CUCC_PTSZ(cuMemAllocAsync);
CUresult cuMemAllocFromPoolAsync(CUdeviceptr *pointer, size_t bytes, CUmemoryPool pool,
                                 CUstream stream) CUCC_PTSZ(cuMemAllocFromPoolAsync);
CUresult cuMemFreeAsync(CUdeviceptr pointer, CUstream stream) CUCC_PTSZ(cuMemFreeAsync);
CUresult cuDeviceGetDefaultMemPool(CUmemoryPool *pool, CUdevice device);
CUresult cuDeviceGetMemPool(CUmemoryPool *pool, CUdevice device);
CUresult cuDeviceSetMemPool(CUdevice device, CUmemoryPool pool);
CUresult cuMemGetDefaultMemPool(CUmemoryPool *pool, CUmemLocation *location,
                                CUmemAllocationType type);
CUresult cuMemGetMemPool(CUmemoryPool *pool, CUmemLocation *location, CUmemAllocationType type);
CUresult cuMemSetMemPool(CUmemLocation *location, CUmemAllocationType type, CUmemoryPool pool);
CUresult cuMemPoolCreate(CUmemoryPool *pool, const CUmemPoolProps *properties);
CUresult cuMemPoolDestroy(CUmemoryPool pool);
CUresult cuMemPoolTrimTo(CUmemoryPool pool, size_t keptBytes);
CUresult cuMemPoolGetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void *value);
CUresult cuMemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void *value);
CUresult cuMemPoolGetAccess(CUmemAccess_flags *flags, CUmemoryPool pool, CUmemLocation *location);
CUresult cuMemPoolSetAccess(CUmemoryPool pool, const CUmemAccessDesc *access, size_t count);

// Virtual memory

CUresult cuMemGetAllocationGranularity(size_t *bytes, const CUmemAllocationProp *properties,
                                       CUmemAllocationGranularity_flags option);
CUresult cuMemAddressReserve(CUdeviceptr *pointer, size_t bytes, size_t alignment, CUdeviceptr hint,
                             unsigned long long flags);
CUresult cuMemAddressFree(CUdeviceptr pointer, size_t bytes);
CUresult cuMemCreate(CUmemGenericAllocationHandle *handle, size_t bytes,
                     const CUmemAllocationProp *properties, unsigned long long flags);
CUresult cuMemRelease(CUmemGenericAllocationHandle handle);
CUresult cuMemRetainAllocationHandle(CUmemGenericAllocationHandle *handle, void *pointer);
CUresult cuMemGetAllocationPropertiesFromHandle(CUmemAllocationProp *properties,
                                                CUmemGenericAllocationHandle handle);
CUresult cuMemMap(CUdeviceptr pointer, size_t bytes, size_t offset,
                  CUmemGenericAllocationHandle handle, unsigned long long flags);
CUresult cuMemUnmap(CUdeviceptr pointer, size_t bytes);
CUresult cuMemGetAccess(unsigned long long *flags, const CUmemLocation *location,
                        CUdeviceptr pointer);
CUresult cuMemSetAccess(CUdeviceptr pointer, size_t bytes, const CUmemAccessDesc *access,
                        size_t count);

// Sharing between processes

CUresult cuMemExportToShareableHandle(void *shared, CUmemGenericAllocationHandle handle,
                                      CUmemAllocationHandleType type, unsigned long long flags);
CUresult cuMemImportFromShareableHandle(CUmemGenericAllocationHandle *handle, void *shared,
                                        CUmemAllocationHandleType type);
CUresult cuMemPoolExportToShareableHandle(void *shared, CUmemoryPool pool,
                                          CUmemAllocationHandleType type, unsigned long long flags);
CUresult cuMemPoolImportFromShareableHandle(CUmemoryPool *pool, void *shared,
                                            CUmemAllocationHandleType type,
                                            unsigned long long flags);
CUresult cuMemPoolExportPointer(CUmemPoolPtrExportData *data, CUdeviceptr pointer);
CUresult cuMemPoolImportPointer(CUdeviceptr *pointer, CUmemoryPool pool,
                                CUmemPoolPtrExportData *data);
CUresult cuIpcGetMemHandle(CUipcMemHandle *handle, CUdeviceptr pointer);
#define cuIpcOpenMemHandle cuIpcOpenMemHandle_v2
CUresult cuIpcOpenMemHandle(CUdeviceptr *pointer, CUipcMemHandle handle, unsigned flags);
CUresult cuIpcCloseMemHandle(CUdeviceptr pointer);
CUresult cuIpcGetEventHandle(CUipcEventHandle *handle, CUevent event);
CUresult cuIpcOpenEventHandle(CUevent *event, CUipcEventHandle handle);

// Copies

/// Declares a copy or a fill, and its counterpart that also takes a stream.
#define CUCC_DRIVER_TRANSFER(synchronous, asynchronous, ...)                                       \
  CUresult synchronous(__VA_ARGS__) CUCC_PTDS(synchronous);                                        \
  CUresult asynchronous(__VA_ARGS__, CUstream stream) CUCC_PTSZ(asynchronous)

CUCC_DRIVER_TRANSFER(cuMemcpy, cuMemcpyAsync, CUdeviceptr to, CUdeviceptr from, size_t bytes);
#define cuMemcpyHtoD cuMemcpyHtoD_v2
#define cuMemcpyHtoDAsync cuMemcpyHtoDAsync_v2
CUCC_DRIVER_TRANSFER(cuMemcpyHtoD, cuMemcpyHtoDAsync, CUdeviceptr to, const void *from,
                     size_t bytes);
#define cuMemcpyDtoH cuMemcpyDtoH_v2
#define cuMemcpyDtoHAsync cuMemcpyDtoHAsync_v2
CUCC_DRIVER_TRANSFER(cuMemcpyDtoH, cuMemcpyDtoHAsync, void *to, CUdeviceptr from, size_t bytes);
#define cuMemcpyDtoD cuMemcpyDtoD_v2
#define cuMemcpyDtoDAsync cuMemcpyDtoDAsync_v2
CUCC_DRIVER_TRANSFER(cuMemcpyDtoD, cuMemcpyDtoDAsync, CUdeviceptr to, CUdeviceptr from,
                     size_t bytes);
CUCC_DRIVER_TRANSFER(cuMemcpyPeer, cuMemcpyPeerAsync, CUdeviceptr to, CUcontext toContext,
                     CUdeviceptr from, CUcontext fromContext, size_t bytes);
#define cuMemcpyHtoA cuMemcpyHtoA_v2
#define cuMemcpyHtoAAsync cuMemcpyHtoAAsync_v2
CUCC_DRIVER_TRANSFER(cuMemcpyHtoA, cuMemcpyHtoAAsync, CUarray to, size_t offset, const void *from,
                     size_t bytes);
#define cuMemcpyAtoH cuMemcpyAtoH_v2
#define cuMemcpyAtoHAsync cuMemcpyAtoHAsync_v2
CUCC_DRIVER_TRANSFER(cuMemcpyAtoH, cuMemcpyAtoHAsync, void *to, CUarray from, size_t offset,
                     size_t bytes);
#define cuMemcpyDtoA cuMemcpyDtoA_v2
CUresult cuMemcpyDtoA(CUarray to, size_t offset, CUdeviceptr from, size_t bytes)
    CUCC_PTDS(cuMemcpyDtoA_v2);
#define cuMemcpyAtoD cuMemcpyAtoD_v2
CUresult cuMemcpyAtoD(CUdeviceptr to, CUarray from, size_t offset, size_t bytes)
    CUCC_PTDS(cuMemcpyAtoD_v2);
#define cuMemcpyAtoA cuMemcpyAtoA_v2
CUresult cuMemcpyAtoA(CUarray to, size_t toOffset, CUarray from, size_t fromOffset, size_t bytes)
    CUCC_PTDS(cuMemcpyAtoA_v2);
#define cuMemcpy2D cuMemcpy2D_v2
#define cuMemcpy2DAsync cuMemcpy2DAsync_v2
CUCC_DRIVER_TRANSFER(cuMemcpy2D, cuMemcpy2DAsync, const CUDA_MEMCPY2D *copy);
#define cuMemcpy2DUnaligned cuMemcpy2DUnaligned_v2
CUresult cuMemcpy2DUnaligned(const CUDA_MEMCPY2D *copy) CUCC_PTDS(cuMemcpy2DUnaligned_v2);
#define cuMemcpy3D cuMemcpy3D_v2
#define cuMemcpy3DAsync cuMemcpy3DAsync_v2
CUCC_DRIVER_TRANSFER(cuMemcpy3D, cuMemcpy3DAsync, const CUDA_MEMCPY3D *copy);
CUCC_DRIVER_TRANSFER(cuMemcpy3DPeer, cuMemcpy3DPeerAsync, const CUDA_MEMCPY3D_PEER *copy);
#define cuMemcpyBatchAsync cuMemcpyBatchAsync_v2
CUresult cuMemcpyBatchAsync(CUdeviceptr *to, CUdeviceptr *from, size_t *bytes, size_t count,
                            CUmemcpyAttributes *attributes, size_t *firstCopies,
                            size_t attributeCount, CUstream stream)
    CUCC_PTSZ(cuMemcpyBatchAsync_v2);
#define cuMemcpy3DBatchAsync cuMemcpy3DBatchAsync_v2
CUresult cuMemcpy3DBatchAsync(size_t count, CUDA_MEMCPY3D_BATCH_OP *copies,
                              unsigned long long flags, CUstream stream)
    CUCC_PTSZ(cuMemcpy3DBatchAsync_v2);

// Fills

#define cuMemsetD8 cuMemsetD8_v2
CUCC_DRIVER_TRANSFER(cuMemsetD8, cuMemsetD8Async, CUdeviceptr to, unsigned char value,
                     size_t count);
#define cuMemsetD16 cuMemsetD16_v2
CUCC_DRIVER_TRANSFER(cuMemsetD16, cuMemsetD16Async, CUdeviceptr to, unsigned short value,
                     size_t count);
#define cuMemsetD32 cuMemsetD32_v2
CUCC_DRIVER_TRANSFER(cuMemsetD32, cuMemsetD32Async, CUdeviceptr to, unsigned value, size_t count);
#define cuMemsetD2D8 cuMemsetD2D8_v2
CUCC_DRIVER_TRANSFER(cuMemsetD2D8, cuMemsetD2D8Async, CUdeviceptr to, size_t pitch,
                     unsigned char value, size_t width, size_t height);
#define cuMemsetD2D16 cuMemsetD2D16_v2
CUCC_DRIVER_TRANSFER(cuMemsetD2D16, cuMemsetD2D16Async, CUdeviceptr to, size_t pitch,
                     unsigned short value, size_t width, size_t height);
#define cuMemsetD2D32 cuMemsetD2D32_v2
CUCC_DRIVER_TRANSFER(cuMemsetD2D32, cuMemsetD2D32Async, CUdeviceptr to, size_t pitch,
                     unsigned value, size_t width, size_t height);

CUCC_END_C

#endif
