// CUDA's qualifiers: Clang attributes in a CUDA source, and nothing for a host compiler.
#ifndef CUCC_HOST_DEFINES_H
#define CUCC_HOST_DEFINES_H
// Thrust 1 undefines the qualifiers unless it finds this include guard of NVIDIA's.
#define __HOST_DEFINES_H__

#ifdef __CUDACC__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((device, annotate("cucc.managed")))
#define __grid_constant__ __attribute__((grid_constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#define __grid_constant__
#define __launch_bounds__(...)
#endif

#define __forceinline__ __inline__ __attribute__((always_inline))
#define __inline_hint__
#define __nv_pure__ __attribute__((pure))
#define __maxnreg__(registers)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __device_builtin__
#define __cudart_builtin__
#define CUDARTAPI
#define CUDART_CB

#ifdef __cplusplus
#define CUCC_BEGIN_C extern "C" {
#define CUCC_END_C }
#define CUCC_DEFAULT(value) = value
#else
#define CUCC_BEGIN_C
#define CUCC_END_C
#define CUCC_DEFAULT(value)
#endif

/// Marks what CUDA 12 or 13 removed and cucc keeps.
#ifdef CUCC_NO_DEPRECATION_WARNINGS
#define CUCC_REMOVED
#else
#define CUCC_REMOVED __attribute__((deprecated("CUDA 13 no longer has this")))
#endif

#endif
