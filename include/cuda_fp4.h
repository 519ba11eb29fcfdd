// The 4-bit floating-point type, e2m1. A pair of them takes a byte.
#ifndef __CUDA_FP4_H__
#define __CUDA_FP4_H__
#define __CUDA_FP4_HPP__
#define __CUDA_FP4_TYPES_EXIST__

#include "cuda_fp6.h"

using __nv_fp4_storage_t = unsigned char;
using __nv_fp4x2_storage_t = unsigned char;
using __nv_fp4x4_storage_t = unsigned short;
enum __nv_fp4_interpretation_t { __NV_E2M1 };

namespace cucc {
using E2M1Format = FiniteFormat<2, 1>;
} // namespace cucc

CUCC_TINY_CONVERSIONS(fp4, uint8_t, cucc::E2M1Format::encode(x, mode), (__NV_E2M1, mode),
                      __nv_fp4_interpretation_t, cudaRoundMode mode)
CUCC_TINY_TO_HALF(fp4, cucc::E2M1Format::decode(x))
CUCC_TINY_TYPES(fp4, e2m1, cucc::E2M1Format)

#endif
