// A list of calls of every kind, each with the objects that it needs.
#pragma once

#include "objects.h"

#include <cublas_v2.h>
#include <cufft.h>
#include <curand.h>
#include <functional>
#include <vector>

inline cublasHandle_t newBlas(cudaStream_t stream) {
  cublasHandle_t handle;
  cublasCreate(&handle);
  cublasSetStream(handle, stream);
  return handle;
}
inline cufftHandle newPlan() {
  cufftHandle plan;
  cufftPlan1d(&plan, 512, CUFFT_C2C, 1);
  return plan;
}
inline curandGenerator_t usedGenerator(cudaStream_t stream) {
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  curandSetStream(generator, stream);
  curandGenerate(generator, (unsigned *)deviceInts(), 4);
  return generator;
}

// `prepare` makes the objects, using the stream `idle`, and returns the call, which takes a stream.
struct Trial {
  const char *name;
  std::function<std::function<int(cudaStream_t)>(cudaStream_t idle)> prepare;
};
#define TRIAL_ON(object, ...)                                                                      \
  Trial {                                                                                          \
    #__VA_ARGS__ " on " #object, [](cudaStream_t idle) {                                           \
      return [x = object](cudaStream_t s) { return int(__VA_ARGS__); };                            \
    }                                                                                              \
  }
#define TRIAL(...)                                                                                 \
  Trial {                                                                                          \
    #__VA_ARGS__, [](cudaStream_t) { return [](cudaStream_t s) { return int(__VA_ARGS__); }; }     \
  }

inline std::vector<Trial> everyCall() {
  static int *d = deviceInts(), *h = pinnedInts(), pageable[4];
  return {
      TRIAL(cudaMalloc(out<void *>(), 4)),
      TRIAL(cudaMalloc(out<void *>(), 0)),
      TRIAL(cudaMallocPitch(out<void *>(), out<size_t>(), 4, 4)),
      TRIAL(cudaMallocManaged(out<void *>(), 4)),
      TRIAL(cudaMallocHost(out<void *>(), 4)),
      TRIAL(cudaFree(nullptr)),
      TRIAL(cudaFreeHost(nullptr)),
      TRIAL_ON(deviceInts(), cudaFree(x)),
      TRIAL_ON(managed(), cudaFree(x)),
      TRIAL_ON(pooled(idle), cudaFree(x)),
      TRIAL_ON(pinnedInts(), cudaFreeHost(x)),
      TRIAL_ON(hostPage(false), cudaHostRegister(x, 4096, 0)),
      TRIAL_ON(hostPage(true), cudaHostUnregister(x)),
      TRIAL(cudaHostGetDevicePointer(out<void *>(), h, 0)),
      TRIAL(cudaMemGetInfo(out<size_t>(), out<size_t>())),
      TRIAL(cudaPointerGetAttributes(out<cudaPointerAttributes>(), d)),
      TRIAL(cudaGetSymbolAddress(out<void *>(), variable)),
      TRIAL(cudaMallocArray(out<cudaArray_t>(), &kFormat, 8, 8)),
      TRIAL(cudaMallocMipmappedArray(out<cudaMipmappedArray_t>(), &kFormat, {8, 8, 0}, 2)),
      TRIAL_ON(newArray(), cudaFreeArray(x)),
      TRIAL(cudaFreeArray(nullptr)),
      TRIAL_ON(newMipmap(), cudaFreeMipmappedArray(x)),
      TRIAL_ON(resource(), cudaCreateTextureObject(out<cudaTextureObject_t>(), &x, &kSampling, 0)),
      TRIAL_ON(resource(), cudaCreateSurfaceObject(out<cudaSurfaceObject_t>(), &x)),
      TRIAL_ON(newTexture(), cudaDestroyTextureObject(x)),
      TRIAL(cudaMallocAsync(out<void *>(), 4, s)),
      TRIAL(cudaMallocAsync(out<void *>(), 0, s)),
      TRIAL_ON(pooled(idle), cudaFreeAsync(x, s)),
      TRIAL_ON(deviceInts(), cudaFreeAsync(x, s)),
      TRIAL(cudaFreeAsync(nullptr, s)),
      TRIAL(cudaMemPoolCreate(out<cudaMemPool_t>(), &kPool)),
      TRIAL_ON(newPool(), cudaMemPoolDestroy(x)),
      TRIAL_ON(newPool(), cudaMemPoolTrimTo(x, 0)),
      TRIAL_ON(newPool(), cudaMemPoolGetAttribute(x, cudaMemPoolAttrUsedMemHigh, out<size_t>())),
      TRIAL_ON(newPool(), cudaMemPoolSetAttribute(x, cudaMemPoolAttrReleaseThreshold, h + 64)),
      TRIAL(cudaDeviceGetDefaultMemPool(out<cudaMemPool_t>(), 0)),
      TRIAL(cudaDeviceGraphMemTrim(0)),
      TRIAL(cudaMemcpy(pageable, d, 4, cudaMemcpyDefault)),
      TRIAL(cudaMemcpy(d, pageable, 4, cudaMemcpyDefault)),
      TRIAL(cudaMemcpy(d, d + 1, 4, cudaMemcpyDefault)),
      TRIAL(cudaMemcpy(pageable, h, 4, cudaMemcpyDefault)),
      TRIAL(cudaMemcpy(d, h, 0, cudaMemcpyDefault)),
      TRIAL(cudaMemcpyToSymbol(variable, h, 4)),
      TRIAL(cudaMemset(d, 0, 4)),
      TRIAL(cudaMemset(h, 0, 4)),
      TRIAL(cudaMemcpyAsync(d, h, 4, cudaMemcpyDefault, s)),
      TRIAL(cudaMemcpyAsync(d, h, 0, cudaMemcpyDefault, s)),
      TRIAL(cudaMemcpyAsync(d, pageable, 4, cudaMemcpyDefault, s)),
      TRIAL(cudaMemcpyAsync(pageable, d, 4, cudaMemcpyDefault, s)),
      TRIAL(cudaMemcpyAsync(h, h + 1, 4, cudaMemcpyDefault, s)),
      TRIAL(cudaMemcpyAsync(pageable, pageable + 1, 4, cudaMemcpyDefault, s)),
      TRIAL(cudaMemcpyPeerAsync(d, 0, d + 1, 0, 4, s)),
      TRIAL(cudaMemcpyToSymbolAsync(variable, h, 4, 0, cudaMemcpyDefault, s)),
      TRIAL(cudaMemsetAsync(d, 0, 4, s)),
      TRIAL(cudaMemsetAsync(d, 0, 0, s)),
      TRIAL_ON(managed(), cudaMemPrefetchAsync(x, 4, kDevice, 0, s)),
      TRIAL_ON(managed(), cudaMemAdvise(x, 4, cudaMemAdviseSetReadMostly, kDevice)),
      TRIAL_ON(managed(), cudaStreamAttachMemAsync(s, x, 0, cudaMemAttachGlobal)),
      TRIAL(cudaLaunchKernel((void *)nothing, 1, 1, nullptr, 0, s)),
      TRIAL(cudaLaunchKernel((void *)nothing, 0, 1, nullptr, 0, s)),
      TRIAL(cudaLaunchKernel((void *)nothing, 1, 1, nullptr, 0, nullptr)),
      TRIAL(cudaMemcpyAsync(nullptr, h, 4, cudaMemcpyHostToDevice, s)),
      TRIAL(cudaLaunchCooperativeKernel((void *)nothing, 1, 1, nullptr, 0, s)),
      // The text of a call is part of the output.
      // clang-format off
      TRIAL(cudaLaunchHostFunc(s, [](void *) {}, nullptr)),
      TRIAL(cudaStreamAddCallback(s, [](cudaStream_t, cudaError_t, void *) {}, nullptr, 0)),
      // clang-format on
      TRIAL(cuStreamWriteValue32(s, CUdeviceptr(d), 0, 0)),
      TRIAL(cudaFuncGetAttributes(out<cudaFuncAttributes>(), nothing)),
      TRIAL(cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 64)),
      TRIAL(cudaStreamCreate(out<cudaStream_t>())),
      TRIAL_ON(newStream(), cudaStreamDestroy(x)),
      TRIAL(cudaStreamQuery(s)),
      TRIAL(cudaStreamQuery(nullptr)),
      TRIAL(cudaStreamSynchronize(s)),
      TRIAL(cudaStreamSynchronize(nullptr)),
      TRIAL(cudaStreamGetFlags(s, out<unsigned>())),
      TRIAL(cudaStreamGetPriority(s, out<int>())),
      TRIAL(cudaStreamGetId(s, out<unsigned long long>())),
      TRIAL(cudaStreamGetDevice(s, out<int>())),
      TRIAL(cudaStreamGetAttribute(s, cudaStreamAttributePriority, out<cudaStreamAttrValue>())),
      TRIAL(cudaStreamIsCapturing(nullptr, out<cudaStreamCaptureStatus>())),
      TRIAL(cudaEventCreate(out<cudaEvent_t>())),
      TRIAL_ON(newEvent(), cudaEventQuery(x)),
      TRIAL_ON(newEvent(), cudaEventSynchronize(x)),
      TRIAL_ON(newEvent(), cudaEventRecord(x, s)),
      TRIAL_ON(newEvent(), cudaEventRecord(x, nullptr)),
      TRIAL_ON(newEvent(), cudaEventRecordWithFlags(x, s, cudaEventRecordExternal)),
      TRIAL_ON(newEvent(), cudaStreamWaitEvent(s, x)),
      TRIAL_ON(recordedEvent(idle), cudaEventQuery(x)),
      TRIAL_ON(recordedEvent(idle), cudaEventSynchronize(x)),
      TRIAL_ON(recordedEvent(idle), cudaEventElapsedTime(out<float>(), x, x)),
      TRIAL_ON(recordedEvent(idle), cudaStreamWaitEvent(s, x)),
      TRIAL_ON(recordedEvent(idle), cudaStreamWaitEvent(nullptr, x)),
      TRIAL_ON(recordedEvent(idle), cudaStreamWaitEvent(s, x, cudaEventWaitExternal)),
      TRIAL_ON(recordedEvent(idle), cudaEventDestroy(x)),
      TRIAL_ON(newEvent(cudaEventInterprocess | cudaEventDisableTiming), cudaEventRecord(x, s)),
      TRIAL(cudaIpcGetMemHandle(out<cudaIpcMemHandle_t>(), d)),
      TRIAL(cudaDeviceSynchronize()),
      TRIAL(cudaSetDevice(0)),
      TRIAL(cudaDeviceGetLimit(out<size_t>(), cudaLimitStackSize)),
      TRIAL(cudaDeviceSetLimit(cudaLimitStackSize, 2048)),
      TRIAL(cudaDeviceSetCacheConfig(cudaFuncCachePreferNone)),
      TRIAL(cudaCtxResetPersistingL2Cache()),
      TRIAL_ON(newGraph(idle), cudaGraphInstantiate(out<cudaGraphExec_t>(), x, 0)),
      TRIAL_ON(newGraph(idle), cudaGraphDestroy(x)),
      TRIAL_ON(instantiated(newGraph(idle)), cudaGraphLaunch(x, s)),
      TRIAL_ON(instantiated(newGraph(idle)), cudaGraphUpload(x, s)),
      TRIAL_ON(instantiated(newGraph(idle)), cudaGraphExecDestroy(x)),
      TRIAL_ON(instantiated(allocatingGraph(idle)), cudaGraphLaunch(x, s)),
      TRIAL(cuMemCreate(out<CUmemGenericAllocationHandle>(), kPage, &kPhysical, 0)),
      TRIAL(cuMemAddressReserve(out<CUdeviceptr>(), kPage, 0, 0, 0)),
      TRIAL_ON(physical(), cuMemRelease(x)),
      TRIAL_ON(addresses(), cuMemAddressFree(x, kPage)),
      TRIAL_ON(std::pair(addresses(), physical()), cuMemMap(x.first, kPage, 0, x.second, 0)),
      TRIAL_ON(mapped(false), cuMemSetAccess(x, kPage, &kAccess, 1)),
      TRIAL_ON(mapped(true), cuMemUnmap(x, kPage)),
      TRIAL(cublasCreate(out<cublasHandle_t>())),
      TRIAL_ON(newBlas(idle), cublasDestroy(x)),
      TRIAL_ON(newPlan(), cufftDestroy(x)),
      TRIAL_ON(usedGenerator(idle), curandDestroyGenerator(x)),
  };
}
