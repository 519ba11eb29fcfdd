// Half precision: __half and __half2.
#if !defined(__CUDA_FP16_H__) && defined(__cplusplus)
#define __CUDA_FP16_H__
#define __CUDA_FP16_HPP__
#define __CUDA_FP16_TYPES_EXIST__

// Host code that uses cuBLAS may have a macro for its element type.
#pragma push_macro("T")
#undef T
#include "cucc/device/narrow_formats.h"
#pragma pop_macro("T")
#include "vector_functions.h"
#include "vector_types.h"

#include <math.h>
// Programs rely on the headers that NVIDIA's includes.
#include <cstring>
#include <utility>
#if __has_include(<nv/target>)
#include <nv/target>
#endif

#ifdef CUCC_HAS_DEVICE_CODE
#include "cucc/device/narrow_atomics.h"
#include "cucc/device/warp.h"
#endif

struct __nv_bfloat16;

#define CUCC_SCALAR __half
#define CUCC_PAIR __half2
#define CUCC_RAW __half_raw
#define CUCC_PAIR_RAW __half2_raw
#define CUCC_OTHER_SCALAR __nv_bfloat16
#define CUCC_FORMAT cucc::HalfFormat
#define CUCC_NAME(prefix, suffix) prefix##half##suffix
#define CUCC_UNFLUSHED
#ifdef __CUDA_ARCH__
#define CUCC_FUSIBLE __cucc_ptx_arithmetic_f16
#endif
#define CUCC_FUSED_FUNCTION
#define CUCC_ATOMIC_ARCHITECTURE 700
#define CUCC_PAIR_ATOMIC_ARCHITECTURE 600
#ifndef __CUDA_NO_HALF_CONVERSIONS__
#define CUCC_CONVERSIONS
#endif
#ifndef __CUDA_NO_HALF_OPERATORS__
#define CUCC_OPERATORS
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
#define CUCC_PAIR_OPERATORS
#endif

#include "cucc/device/narrow_type.inc"

#include "cucc/device/narrow_arithmetic.inc"

CUCC_HOST_DEVICE __half2 __half2half2(__half a) { return {a, a}; }

using __nv_half = __half;
using __nv_half2 = __half2;
using __nv_half_raw = __half_raw;
using __nv_half2_raw = __half2_raw;
using nv_half = __half;
using nv_half2 = __half2;
#ifndef CUDA_NO_HALF
using half = __half;
using half2 = __half2;
#endif

#define CUDART_INF_FP16 __ushort_as_half((unsigned short)0x7C00U)
#define CUDART_NAN_FP16 __ushort_as_half((unsigned short)0x7FFFU)
#define CUDART_MIN_DENORM_FP16 __ushort_as_half((unsigned short)0x0001U)
#define CUDART_MAX_NORMAL_FP16 __ushort_as_half((unsigned short)0x7BFFU)
#define CUDART_NEG_ZERO_FP16 __ushort_as_half((unsigned short)0x8000U)
#define CUDART_ZERO_FP16 __ushort_as_half((unsigned short)0x0000U)
#define CUDART_ONE_FP16 __ushort_as_half((unsigned short)0x3C00U)

#endif
