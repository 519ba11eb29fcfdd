/* The types that cuBLAS and cuBLASLt have in common. */
#ifndef CUCC_LIBRARIES_BLAS_TYPES_H
#define CUCC_LIBRARIES_BLAS_TYPES_H

#include "../api/library_types.h"

#define CUBLAS_VER_MAJOR 13
#define CUBLAS_VER_MINOR 1
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VER_BUILD 3
#define CUBLAS_VERSION (CUBLAS_VER_MAJOR * 10000 + CUBLAS_VER_MINOR * 100 + CUBLAS_VER_PATCH)

typedef struct cublasContext *cublasHandle_t;
typedef cudaDataType cublasDataType_t;

/* X(name, value, description) */
#define CUCC_BLAS_STATUSES(X)                                                                      \
  X(CUBLAS_STATUS_SUCCESS, 0, "success")                                                           \
  X(CUBLAS_STATUS_NOT_INITIALIZED, 1, "the library was not initialized")                           \
  X(CUBLAS_STATUS_ALLOC_FAILED, 3, "the resource allocation failed")                               \
  X(CUBLAS_STATUS_INVALID_VALUE, 7,                                                                \
    "an unsupported value or parameter was passed to the function")                                \
  X(CUBLAS_STATUS_ARCH_MISMATCH, 8,                                                                \
    "the function requires an architectural feature absent from the device")                       \
  X(CUBLAS_STATUS_MAPPING_ERROR, 11, "an access to GPU memory space failed")                       \
  X(CUBLAS_STATUS_EXECUTION_FAILED, 13, "the function failed to launch on the GPU")                \
  X(CUBLAS_STATUS_INTERNAL_ERROR, 14, "an internal operation failed")                              \
  X(CUBLAS_STATUS_NOT_SUPPORTED, 15, "the requested functionality is not supported")               \
  X(CUBLAS_STATUS_LICENSE_ERROR, 16, "the license check failed")

#define CUCC_ENUMERATOR(name, value, description) name = value,
typedef enum { CUCC_BLAS_STATUSES(CUCC_ENUMERATOR) } cublasStatus_t;
#undef CUCC_ENUMERATOR

typedef enum {
  CUBLAS_FILL_MODE_LOWER,
  CUBLAS_FILL_MODE_UPPER,
  CUBLAS_FILL_MODE_FULL
} cublasFillMode_t;
typedef enum { CUBLAS_DIAG_NON_UNIT, CUBLAS_DIAG_UNIT } cublasDiagType_t;
typedef enum { CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT } cublasSideMode_t;
typedef enum {
  CUBLAS_OP_N,
  CUBLAS_OP_T,
  CUBLAS_OP_C,
  CUBLAS_OP_HERMITAN = CUBLAS_OP_C,
  CUBLAS_OP_CONJG
} cublasOperation_t;
typedef enum { CUBLAS_POINTER_MODE_HOST, CUBLAS_POINTER_MODE_DEVICE } cublasPointerMode_t;
typedef enum { CUBLAS_ATOMICS_NOT_ALLOWED, CUBLAS_ATOMICS_ALLOWED } cublasAtomicsMode_t;

#define CUCC_ALGORITHM(number)                                                                     \
  CUBLAS_GEMM_ALGO##number = number, CUBLAS_GEMM_ALGO##number##_TENSOR_OP = 100 + number,
#define CUCC_FOUR_ALGORITHMS(a, b, c, d)                                                           \
  CUCC_ALGORITHM(a) CUCC_ALGORITHM(b) CUCC_ALGORITHM(c) CUCC_ALGORITHM(d)
typedef enum {
  CUBLAS_GEMM_DEFAULT = -1,
  CUBLAS_GEMM_DFALT = -1,
  CUBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
  CUBLAS_GEMM_DFALT_TENSOR_OP = 99,
  CUBLAS_GEMM_ALGO16 = 16,
  CUBLAS_GEMM_ALGO17,
  CUBLAS_GEMM_ALGO18,
  CUBLAS_GEMM_ALGO19,
  CUBLAS_GEMM_ALGO20,
  CUBLAS_GEMM_ALGO21,
  CUBLAS_GEMM_ALGO22,
  CUBLAS_GEMM_ALGO23,
  CUBLAS_GEMM_AUTOTUNE = 999,
  CUCC_FOUR_ALGORITHMS(0, 1, 2, 3) CUCC_FOUR_ALGORITHMS(4, 5, 6, 7)
      CUCC_FOUR_ALGORITHMS(8, 9, 10, 11) CUCC_FOUR_ALGORITHMS(12, 13, 14, 15)
} cublasGemmAlgo_t;
#undef CUCC_FOUR_ALGORITHMS
#undef CUCC_ALGORITHM

typedef enum {
  CUBLAS_DEFAULT_MATH,
  CUBLAS_TENSOR_OP_MATH,
  CUBLAS_PEDANTIC_MATH,
  CUBLAS_TF32_TENSOR_OP_MATH,
  CUBLAS_FP32_EMULATED_BF16X9_MATH,
  CUBLAS_FP64_EMULATED_FIXEDPOINT_MATH = 8,
  CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 16
} cublasMath_t;

typedef enum {
  CUBLAS_COMPUTE_16F = 64,
  CUBLAS_COMPUTE_16F_PEDANTIC,
  CUBLAS_COMPUTE_32F = 68,
  CUBLAS_COMPUTE_32F_PEDANTIC,
  CUBLAS_COMPUTE_64F,
  CUBLAS_COMPUTE_64F_PEDANTIC,
  CUBLAS_COMPUTE_32I,
  CUBLAS_COMPUTE_32I_PEDANTIC,
  CUBLAS_COMPUTE_32F_FAST_16F,
  CUBLAS_COMPUTE_32F_FAST_16BF,
  CUBLAS_COMPUTE_32F_FAST_TF32 = 77,
  CUBLAS_COMPUTE_32F_EMULATED_16BFX9,
  CUBLAS_COMPUTE_64F_EMULATED_FIXEDPOINT
} cublasComputeType_t;

typedef enum {
  CUBLAS_EMULATION_STRATEGY_DEFAULT,
  CUBLAS_EMULATION_STRATEGY_PERFORMANT,
  CUBLAS_EMULATION_STRATEGY_EAGER
} cublasEmulationStrategy_t;

#endif
