// bfloat16, which is the upper half of a float: __nv_bfloat16 and __nv_bfloat162.
#if !defined(__CUDA_BF16_H__) && defined(__cplusplus)
#define __CUDA_BF16_H__
#define __CUDA_BF16_HPP__
#define __CUDA_BF16_TYPES_EXIST__

#include "cuda_fp16.h"

#define CUCC_SCALAR __nv_bfloat16
#define CUCC_PAIR __nv_bfloat162
#define CUCC_RAW __nv_bfloat16_raw
#define CUCC_PAIR_RAW __nv_bfloat162_raw
#define CUCC_OTHER_SCALAR __half
#define CUCC_FORMAT cucc::BFloat16Format
#define CUCC_NAME(prefix, suffix) prefix##bfloat16##suffix
#define CUCC_UNFLUSHED CUCC_KEEPS_DENORMALS
// CUCC_FUSIBLE stays undefined. Compute capability 8.0 implements each operator as a fused
// multiply-add of its own, so two operators never fuse.
#define CUCC_FUSED_FUNCTION CUCC_FROM_SM_80
#define CUCC_ATOMIC_ARCHITECTURE 0
#define CUCC_PAIR_ATOMIC_ARCHITECTURE 0
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
#define CUCC_CONVERSIONS
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
#define CUCC_OPERATORS
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
#define CUCC_PAIR_OPERATORS
#endif

#include "cucc/device/narrow_type.inc"

#include "cucc/device/narrow_arithmetic.inc"

CUCC_HOST_DEVICE __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 a) { return {a, a}; }

#ifndef __CUDA_NO_HALF_CONVERSIONS__
CUCC_HOST_DEVICE __half::__half(__nv_bfloat16 other) : __half(__bfloat162float(other)) {}
#endif
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
CUCC_HOST_DEVICE __nv_bfloat16::__nv_bfloat16(__half other) : __nv_bfloat16(__half2float(other)) {}
#endif

#ifndef CUDA_NO_BFLOAT16
using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;
#endif

#define CUDART_INF_BF16 __ushort_as_bfloat16((unsigned short)0x7F80U)
#define CUDART_NAN_BF16 __ushort_as_bfloat16((unsigned short)0x7FFFU)
#define CUDART_MIN_DENORM_BF16 __ushort_as_bfloat16((unsigned short)0x0001U)
#define CUDART_MAX_NORMAL_BF16 __ushort_as_bfloat16((unsigned short)0x7F7FU)
#define CUDART_NEG_ZERO_BF16 __ushort_as_bfloat16((unsigned short)0x8000U)
#define CUDART_ZERO_BF16 __ushort_as_bfloat16((unsigned short)0x0000U)
#define CUDART_ONE_BF16 __ushort_as_bfloat16((unsigned short)0x3F80U)

#endif
