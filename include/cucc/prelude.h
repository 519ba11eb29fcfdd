// The declarations that every CUDA file has without an #include, as with nvcc.
#ifndef CUCC_PRELUDE_H
#define CUCC_PRELUDE_H

#pragma clang system_header

// With these macros, glibc would define inline host functions that hide the device's own.
#ifdef __CUDA_ARCH__
#pragma push_macro("__OPTIMIZE__")
#pragma push_macro("_FORTIFY_SOURCE")
#undef __OPTIMIZE__
#undef _FORTIFY_SOURCE
#endif

// __GNUC__ is the host compiler's version, from which glibc would conclude that it may use
// builtins and types that only GCC has. So glibc sees the version that Clang usually claims.
#pragma push_macro("__GNUC__")
#pragma push_macro("__GNUC_MINOR__")
#undef __GNUC__
#undef __GNUC_MINOR__
#define __GNUC__ 4
#define __GNUC_MINOR__ 2
#include <features.h>
#undef __GNUC_PREREQ
#define __GNUC_PREREQ(major, minor) ((major) * 100 + (minor) <= 402)
#pragma pop_macro("__GNUC__")
#pragma pop_macro("__GNUC_MINOR__")

// The C++ library uses some of these.
#include <cucc/gcc_builtins.h>

// nvcc's implicit headers do not include <stdint.h>, so a program may use SIZE_MAX and its other
// macros as names. The headers of ours that ask for it get only the types.
typedef __INT8_TYPE__ int8_t;
typedef __INT16_TYPE__ int16_t;
typedef __INT32_TYPE__ int32_t;
typedef __INT64_TYPE__ int64_t;
typedef __INTPTR_TYPE__ intptr_t;
typedef __UINT8_TYPE__ uint8_t;
typedef __UINT16_TYPE__ uint16_t;
typedef __UINT32_TYPE__ uint32_t;
typedef __UINT64_TYPE__ uint64_t;
typedef __UINTPTR_TYPE__ uintptr_t;
#define __CLANG_STDINT_H
#include <cucc/abi/objects.h>
#include <cucc/abi/primitives.h>
#include <cucc/abi/textures.h>
#include <cucc/device/narrow_operation.h>
#undef __CLANG_STDINT_H

// This header comes first, because its overloads must precede the C library's declarations.
#include <cucc/device.h>

#ifdef CUCC_PTX_OUTPUT
#include <cucc/ptx_primitives.h>
#endif

#include <cuda_runtime.h>

#include <cucc/standard_headers.h>

#ifdef __CUDA_ARCH__
#pragma pop_macro("__OPTIMIZE__")
#pragma pop_macro("_FORTIFY_SOURCE")
#endif

#ifdef __CUDACC_EXTENDED_LAMBDA__
// The front end answers __is_same for these two tags itself.
struct __cucc_lambda_on_device;
struct __cucc_lambda_on_both;
template <class Tag, class Closure> constexpr bool __cucc_is_lambda = __is_same(Tag, Closure);

#define __nv_is_extended_device_lambda_closure_type(...)                                           \
  (__cucc_is_lambda<__cucc_lambda_on_device, __VA_ARGS__>)
#define __nv_is_extended_host_device_lambda_closure_type(...)                                      \
  (__cucc_is_lambda<__cucc_lambda_on_both, __VA_ARGS__>)
// Host code sees the lambda itself here, so every return type is preserved.
#define __nv_is_extended_device_lambda_with_preserved_return_type(...)                             \
  __nv_is_extended_device_lambda_closure_type(__VA_ARGS__)
#else
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false
#endif

#endif
