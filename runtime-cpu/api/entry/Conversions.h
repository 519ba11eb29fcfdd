// The two APIs declare many types twice, under different names but with the same representation. A
// core function takes one type of each pair, and `convert` turns the other type into it. Only the
// pairs listed here are converted, so a row whose entry point and core function disagree about any
// other type does not compile.
#pragma once

#define CUCC_NO_DEPRECATION_WARNINGS
#include "cuda.h"
#include "cuda_runtime_api.h"
#include "runtime-cpu/module/Module.h"

#include <bit>
#include <type_traits>

namespace cucc::runtime {

template <class First, class Second> inline constexpr bool kIsListedPair = false;

#define CUCC_PAIR(First, Second)                                                                   \
  static_assert(sizeof(First) == sizeof(Second) && alignof(First) == alignof(Second));             \
  template <> inline constexpr bool kIsListedPair<First, Second> = true;                           \
  template <> inline constexpr bool kIsListedPair<Second, First> = true;

// Addresses, handles and callbacks
CUCC_PAIR(CUdeviceptr, void *)
CUCC_PAIR(CUdeviceptr, const void *)
CUCC_PAIR(CUdeviceptr, char *)
CUCC_PAIR(cuuint64_t, unsigned long long)
CUCC_PAIR(CUfunction, Function *)
CUCC_PAIR(CUkernel, Function *)
CUCC_PAIR(CUlibrary, CUmodule)
CUCC_PAIR(CUsurfref, CUtexref)
CUCC_PAIR(CUarray, cudaArray_t)
CUCC_PAIR(cudaArray_const_t, cudaArray_t)
CUCC_PAIR(CUmipmappedArray, cudaMipmappedArray_t)
CUCC_PAIR(cudaMipmappedArray_const_t, cudaMipmappedArray_t)
CUCC_PAIR(CUgraphicsResource, cudaGraphicsResource_t)
CUCC_PAIR(CUstreamCallback, cudaStreamCallback_t)
CUCC_PAIR(CUlogsCallback, cudaLogsCallback_t)

// Enumerations, whose values agree
CUCC_PAIR(CUatomicOperation, cudaAtomicOperation)
CUCC_PAIR(CUdevice_P2PAttribute, cudaDeviceP2PAttr)
CUCC_PAIR(CUdriverProcAddressQueryResult, cudaDriverEntryPointQueryResult)
CUCC_PAIR(CUfunc_cache, cudaFuncCache)
CUCC_PAIR(CUfunction_attribute, cudaFuncAttribute)
CUCC_PAIR(CUGLDeviceList, cudaGLDeviceList)
CUCC_PAIR(CUgraphMem_attribute, cudaGraphMemAttributeType)
CUCC_PAIR(CUgraphNodeType, cudaGraphNodeType)
CUCC_PAIR(CUjit_option, cudaJitOption)
CUCC_PAIR(CUlaunchAttributeID, cudaLaunchAttributeID)
CUCC_PAIR(CUlibraryOption, cudaLibraryOption)
CUCC_PAIR(CUlimit, cudaLimit)
CUCC_PAIR(CUmem_advise, cudaMemoryAdvise)
CUCC_PAIR(CUmem_range_attribute, cudaMemRangeAttribute)
CUCC_PAIR(CUmemAccess_flags, cudaMemAccessFlags)
CUCC_PAIR(CUmemAllocationHandleType, cudaMemAllocationHandleType)
CUCC_PAIR(CUmemAllocationType, cudaMemAllocationType)
CUCC_PAIR(CUmemPool_attribute, cudaMemPoolAttr)
CUCC_PAIR(CUsharedconfig, cudaSharedMemConfig)
CUCC_PAIR(CUstreamCaptureMode, cudaStreamCaptureMode)
CUCC_PAIR(CUstreamCaptureStatus, cudaStreamCaptureStatus)

// Structures, whose fields agree. A test compares their offsets.
CUCC_PAIR(CUDA_GRAPH_INSTANTIATE_PARAMS, cudaGraphInstantiateParams)
CUCC_PAIR(CUDA_HOST_NODE_PARAMS, cudaHostNodeParams)
CUCC_PAIR(CUDA_MEM_ALLOC_NODE_PARAMS, cudaMemAllocNodeParams)
CUCC_PAIR(CUDA_MEMCPY3D_BATCH_OP, cudaMemcpy3DBatchOp)
CUCC_PAIR(CUDA_MEMSET_NODE_PARAMS, cudaMemsetParams)
CUCC_PAIR(CUDA_RESOURCE_VIEW_DESC, cudaResourceViewDesc)
CUCC_PAIR(cudaOffset3D, cudaPos)
CUCC_PAIR(CUgraphEdgeData, cudaGraphEdgeData)
CUCC_PAIR(CUgraphExecUpdateResultInfo, cudaGraphExecUpdateResultInfo)
CUCC_PAIR(CUipcEventHandle, cudaIpcEventHandle_t)
CUCC_PAIR(CUipcMemHandle, cudaIpcMemHandle_t)
CUCC_PAIR(CUlaunchAttribute, cudaLaunchAttribute)
CUCC_PAIR(CUlaunchAttributeValue, cudaLaunchAttributeValue)
CUCC_PAIR(CUmemAccessDesc, cudaMemAccessDesc)
CUCC_PAIR(CUmemcpyAttributes, cudaMemcpyAttributes)
CUCC_PAIR(CUmemLocation, cudaMemLocation)
CUCC_PAIR(CUmemPoolProps, cudaMemPoolProps)
CUCC_PAIR(CUmemPoolPtrExportData, cudaMemPoolPtrExportData)
// CUDA_MEMCPY3D_PEER keeps its contexts in fields that CUDA_MEMCPY3D reserves.
CUCC_PAIR(CUDA_MEMCPY3D_PEER, CUDA_MEMCPY3D)

// These two agree except for kernel and copy nodes, which GraphNodes.cpp translates.
CUCC_PAIR(CUgraphNodeParams, cudaGraphNodeParams)

#undef CUCC_PAIR

/// Pointers to a listed pair correspond too, unless the conversion would drop a `const`.
template <class From, class To> inline constexpr bool kCorresponds = kIsListedPair<From, To>;
template <class From, class To>
inline constexpr bool kCorresponds<From *, To *> =
    kIsListedPair<From *, To *> ||
    (std::is_const_v<To> >= std::is_const_v<From> &&
     kCorresponds<std::remove_const_t<From>, std::remove_const_t<To>>);

template <class To, class From> To convert(From from) {
  if constexpr (kCorresponds<From, To>) {
    return std::bit_cast<To>(from); // NOLINT(bugprone-bitwise-pointer-cast): the pair is listed.
  } else {
    static_assert(std::is_convertible_v<From, To>, "these types are not a listed pair");
    return To{from}; // The braces reject a conversion that could change the value.
  }
}

} // namespace cucc::runtime
