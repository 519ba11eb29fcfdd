// The guard macros by which other headers detect the toolkit's.
// RUN: %cucc %s -o %t && %t | diff - %S/header_guard_macros.expected
#include <cooperative_groups.h>
#include <cstdio>
#include <cuComplex.h>
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
#include <cufft.h>
#include <curand_kernel.h>
#include <math_constants.h>
#include <mma.h>
#include <string_view>
#define TEXT(x) #x
#define SHOW(x)                                                                                    \
  if (std::string_view(TEXT(x)) == #x)                                                             \
  printf("%s is not defined\n", #x)

int main() {
  SHOW(__CUDA_RUNTIME_H__);
  SHOW(__CUDA_RUNTIME_API_H__);
  SHOW(__DRIVER_TYPES_H__);
  SHOW(__VECTOR_TYPES_H__);
  SHOW(__VECTOR_FUNCTIONS_H__);
  SHOW(__cuda_cuda_h__);
  SHOW(__CUDA_FP16_H__);
  SHOW(__CUDA_BF16_H__);
  SHOW(__CUDA_FP8_H__);
  SHOW(__CUDA_FP16_TYPES_EXIST__);
  SHOW(__CUDA_BF16_TYPES_EXIST__);
  SHOW(__CUDA_FP8_TYPES_EXIST__);
  SHOW(CUBLAS_API_H_);
  SHOW(CUBLAS_V2_H_);
  SHOW(_CUFFT_H_);
  SHOW(CURAND_H_);
  SHOW(CURAND_KERNEL_H_);
  SHOW(CU_COMPLEX_H_);
  SHOW(_COOPERATIVE_GROUPS_H_);
  SHOW(__MATH_CONSTANTS_H__);
  SHOW(__DEVICE_LAUNCH_PARAMETERS_H__);
  SHOW(__LIBRARY_TYPES_H__);
  printf("done\n");
}
