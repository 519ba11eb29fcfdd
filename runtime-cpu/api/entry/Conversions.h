// The two APIs declare many types twice, under different names but with the same representation. A
// core function takes one type of each pair, and `convert` turns the other type into it. Only the
// pairs listed here are converted, so a row whose entry point and core function disagree about any
// other type does not compile.
#pragma once

#define CUCC_NO_DEPRECATION_WARNINGS
#include "cuda.h"
#include "cuda_runtime_api.h"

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
CUCC_PAIR(CUfunction, const void *)
CUCC_PAIR(CUkernel, const void *)
CUCC_PAIR(CUlibrary, CUmodule)
CUCC_PAIR(CUsurfref, CUtexref)
CUCC_PAIR(CUarray, cudaArray_t)
CUCC_PAIR(cudaArray_const_t, cudaArray_t)
CUCC_PAIR(CUmipmappedArray, cudaMipmappedArray_t)
CUCC_PAIR(cudaMipmappedArray_const_t, cudaMipmappedArray_t)
CUCC_PAIR(CUgraphicsResource, cudaGraphicsResource_t)
CUCC_PAIR(CUstreamCallback, cudaStreamCallback_t)
CUCC_PAIR(CUlogsCallback, cudaLogsCallback_t)

// The enumerations and structures that both APIs declare from one table
#define CUCC_PAIRED_TYPE(keyword, tagSuffix, runtime, driver, ...) CUCC_PAIR(runtime, driver)
#include "cucc/api/paired_types.def"

// Structures that are declared apart, but whose fields agree. A test compares their offsets.
CUCC_PAIR(CUDA_GRAPH_INSTANTIATE_PARAMS, cudaGraphInstantiateParams)
CUCC_PAIR(cudaOffset3D, cudaPos)
CUCC_PAIR(CUipcEventHandle, cudaIpcEventHandle_t)
CUCC_PAIR(CUipcMemHandle, cudaIpcMemHandle_t)
CUCC_PAIR(CUlaunchAttribute, cudaLaunchAttribute)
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
