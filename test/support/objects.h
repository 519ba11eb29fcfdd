// Makes an object of each kind that the runtime has.
#pragma once

#include "trials.h"

__device__ int variable;
__global__ void nothing() {}

constexpr size_t kPage = 2 << 20;

inline void *pooled(cudaStream_t stream) {
  void *memory;
  cudaMallocAsync(&memory, 64, stream);
  return memory;
}
inline void *managed() {
  void *memory;
  cudaMallocManaged(&memory, 4096);
  return memory;
}
inline void *hostPage(bool registered) {
  void *page = aligned_alloc(4096, 4096);
  if (registered)
    cudaHostRegister(page, 4096, 0);
  return page;
}
inline cudaEvent_t recordedEvent(cudaStream_t stream) {
  cudaEvent_t event;
  cudaEventCreate(&event);
  cudaEventRecord(event, stream);
  return event;
}
inline cudaEvent_t newEvent(unsigned flags = 0) {
  cudaEvent_t event;
  cudaEventCreateWithFlags(&event, flags);
  return event;
}
const cudaChannelFormatDesc kFormat = {32, 0, 0, 0, cudaChannelFormatKindFloat};
inline cudaArray_t newArray() {
  cudaArray_t array;
  cudaMallocArray(&array, &kFormat, 8, 8, cudaArraySurfaceLoadStore);
  return array;
}
inline cudaMipmappedArray_t newMipmap() {
  cudaMipmappedArray_t mipmap;
  cudaMallocMipmappedArray(&mipmap, &kFormat, {8, 8, 0}, 2);
  return mipmap;
}
inline cudaResourceDesc resource() {
  cudaResourceDesc description{};
  description.res.array.array = newArray();
  return description;
}
const cudaTextureDesc kSampling{};
inline cudaTextureObject_t newTexture() {
  cudaTextureObject_t texture;
  const cudaResourceDesc description = resource();
  cudaCreateTextureObject(&texture, &description, &kSampling, nullptr);
  return texture;
}
const cudaMemLocation kDevice = {cudaMemLocationTypeDevice, 0};
const cudaMemPoolProps kPool = {cudaMemAllocationTypePinned, cudaMemHandleTypeNone, kDevice};
inline cudaMemPool_t newPool() {
  cudaMemPool_t pool;
  cudaMemPoolCreate(&pool, &kPool);
  return pool;
}
inline cudaGraph_t newGraph(cudaStream_t stream) {
  return captured(stream, [=] { nothing<<<1, 1, 0, stream>>>(); });
}
inline cudaGraph_t allocatingGraph(cudaStream_t stream) {
  return captured(stream, [=] { cudaFreeAsync(pooled(stream), stream); });
}
const CUmemAllocationProp kPhysical = {
    CU_MEM_ALLOCATION_TYPE_PINNED, CU_MEM_HANDLE_TYPE_NONE, {CU_MEM_LOCATION_TYPE_DEVICE, 0}};
const CUmemAccessDesc kAccess = {kPhysical.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
inline CUmemGenericAllocationHandle physical() {
  CUmemGenericAllocationHandle handle;
  cuMemCreate(&handle, kPage, &kPhysical, 0);
  return handle;
}
inline CUdeviceptr addresses() {
  CUdeviceptr start;
  cuMemAddressReserve(&start, kPage, 0, 0, 0);
  return start;
}
inline CUdeviceptr mapped(bool accessible) {
  const CUdeviceptr start = addresses();
  cuMemMap(start, kPage, 0, physical(), 0);
  if (accessible)
    cuMemSetAccess(start, kPage, &kAccess, 1);
  return start;
}

// A place for a result that is of no interest.
template <class T> T *out() {
  static T result;
  return &result;
}
