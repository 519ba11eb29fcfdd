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
#define __cluster_dims__(...) __attribute__((cluster_dims(__VA_ARGS__)))
// A block size is counted in clusters, so it is refused wherever they are.
#define __block_size__(...) __cluster_dims__(1)
#define __annotate__(...) __attribute__((__VA_ARGS__))
#else
// A program may have given the qualifiers a meaning of its own for host code.
#ifndef __host__
#define __host__
#endif
#ifndef __device__
#define __device__
#endif
#ifndef __global__
#define __global__
#endif
#ifndef __shared__
#define __shared__
#endif
#ifndef __constant__
#define __constant__
#endif
#ifndef __managed__
#define __managed__
#endif
#ifndef __grid_constant__
#define __grid_constant__
#endif
#ifndef __launch_bounds__
#define __launch_bounds__(...)
#endif
#ifndef __cluster_dims__
#define __cluster_dims__(...)
#endif
#ifndef __block_size__
#define __block_size__(...)
#endif
#define __annotate__(...)
#endif

// Clang has an attribute of the same name for each location but one.
#define __location__(place) __annotate__(CUCC_LOCATION_##place)
#define CUCC_LOCATION_host host
#define CUCC_LOCATION_device device
#define CUCC_LOCATION_global global
#define CUCC_LOCATION_shared shared
#define CUCC_LOCATION_constant constant
#define CUCC_LOCATION_grid_constant grid_constant
#define CUCC_LOCATION_managed device, annotate("cucc.managed")

#undef __forceinline__
#define __forceinline__ __inline__ __attribute__((always_inline))
#define __inline_hint__
#define __nv_pure__ __attribute__((pure))
#define __no_return__ __attribute__((noreturn))
#define __maxnreg__(registers)
#define __local_maxnreg__(registers)
#define __thread__ __thread
#define __import__
#define __export__
#define __cdecl
#define __specialization_static
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
#define __device_builtin__
#define __device_builtin_texture_type__
#define __device_builtin_surface_type__
#define __cudart_builtin__
#define CUDARTAPI
#define CUDARTAPI_CDECL
#define CUDART_CB

// No code is built for the features of one architecture or family, as with sm_90a.
#define __CUDA_ARCH_HAS_FEATURE__(feature) __CUDA_ARCH_FEAT_##feature
#define __CUDA_HAS_ARCH_SPECIFIC(architecture) 0
#define __CUDA_HAS_ARCH_FAMILY_SPECIFIC(architecture) 0

// These enclose uses of double4 and its kin, which cucc does not deprecate.
#define __NV_SILENCE_DEPRECATION_BEGIN
#define __NV_SILENCE_DEPRECATION_END
#define __NV_SILENCE_HOST_DEPRECATION_BEGIN
#define __NV_SILENCE_HOST_DEPRECATION_END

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

/// Starts the definition of a function that was removed. A program may define the function again,
/// so in C++ ours is a template, to which the program's is preferred.
#ifdef __cplusplus
#define CUCC_REMOVED_FUNCTION template <class = void> CUCC_REMOVED static inline
#else
#define CUCC_REMOVED_FUNCTION CUCC_REMOVED static __inline__
#endif

#endif
