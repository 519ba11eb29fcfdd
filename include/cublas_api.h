/* cuBLAS under the names of its symbols. cucc/libraries/blas_routines.h lists the routines. */
#ifndef CUBLAS_API_H_
#define CUBLAS_API_H_

#include "cuComplex.h"
#include "cucc/libraries/blas_routines.h"
#include "cucc/libraries/blas_types.h"
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#include "cuda_runtime_api.h"

#include <stdint.h>

#define CUBLASWINAPI
#ifndef CUBLASAPI
#define CUBLASAPI
#endif

/* X(name, (parameters)), for the functions on handles whose symbols end in _v2. */
#define CUCC_BLAS_HANDLE_FUNCTIONS(X)                                                              \
  X(cublasCreate, (cublasHandle_t * handle))                                                       \
  X(cublasDestroy, (cublasHandle_t handle))                                                        \
  X(cublasGetVersion, (cublasHandle_t handle, int *version))                                       \
  X(cublasSetWorkspace, (cublasHandle_t handle, void *workspace, size_t bytes))                    \
  X(cublasSetStream, (cublasHandle_t handle, cudaStream_t stream))                                 \
  X(cublasGetStream, (cublasHandle_t handle, cudaStream_t * stream))                               \
  X(cublasSetPointerMode, (cublasHandle_t handle, cublasPointerMode_t mode))                       \
  X(cublasGetPointerMode, (cublasHandle_t handle, cublasPointerMode_t * mode))

CUCC_BEGIN_C

#define CUCC_DECLARE(name, parameters) cublasStatus_t name##_v2 parameters;
CUCC_BLAS_HANDLE_FUNCTIONS(CUCC_DECLARE)
#undef CUCC_DECLARE

const char *cublasGetStatusName(cublasStatus_t status);
const char *cublasGetStatusString(cublasStatus_t status);
size_t cublasGetCudartVersion(void);
cublasStatus_t cublasGetProperty(libraryPropertyType type, int *value);
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode);
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t *mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t *mode);
cublasStatus_t cublasSetSmCountTarget(cublasHandle_t handle, int count);
cublasStatus_t cublasGetSmCountTarget(cublasHandle_t handle, int *count);
cublasStatus_t cublasSetEmulationStrategy(cublasHandle_t handle,
                                          cublasEmulationStrategy_t strategy);
cublasStatus_t cublasGetEmulationStrategy(cublasHandle_t handle,
                                          cublasEmulationStrategy_t *strategy);

#define CUCC_DECLARE(name, T)                                                                      \
  cublasStatus_t cublasSet##name(cublasHandle_t handle, T value);                                  \
  cublasStatus_t cublasGet##name(cublasHandle_t handle, T *value);
CUCC_DECLARE(EmulationSpecialValuesSupport, cudaEmulationSpecialValuesSupport)
CUCC_DECLARE(FixedPointEmulationMantissaControl, cudaEmulationMantissaControl)
CUCC_DECLARE(FixedPointEmulationMaxMantissaBitCount, int)
CUCC_DECLARE(FixedPointEmulationMantissaBitOffset, int)
CUCC_DECLARE(FixedPointEmulationMantissaBitCountPointer, int *)
#undef CUCC_DECLARE

/* The library keeps no log of its own, so these only accept that it is off. */
typedef void (*cublasLogCallback)(const char *message);
cublasStatus_t cublasLoggerConfigure(int isOn, int toStdout, int toStderr, const char *path);
cublasStatus_t cublasSetLoggerCallback(cublasLogCallback callback);
cublasStatus_t cublasGetLoggerCallback(cublasLogCallback *callback);

#define CUCC_DECLARE(Verb, suffix, Int)                                                            \
  cublasStatus_t Verb##Vector##suffix(Int n, Int bytes, const void *x, Int incx, void *y,          \
                                      Int incy);                                                   \
  cublasStatus_t Verb##VectorAsync##suffix(Int n, Int bytes, const void *x, Int incx, void *y,     \
                                           Int incy, cudaStream_t stream);                         \
  cublasStatus_t Verb##Matrix##suffix(Int rows, Int columns, Int bytes, const void *a, Int lda,    \
                                      void *b, Int ldb);                                           \
  cublasStatus_t Verb##MatrixAsync##suffix(Int rows, Int columns, Int bytes, const void *a,        \
                                           Int lda, void *b, Int ldb, cudaStream_t stream);
CUCC_DECLARE(cublasSet, , int)
CUCC_DECLARE(cublasGet, , int)
CUCC_DECLARE(cublasSet, _64, int64_t)
CUCC_DECLARE(cublasGet, _64, int64_t)
#undef CUCC_DECLARE

#define CUCC_BLAS_SYMBOL(symbol, name, routine, parameters)                                        \
  cublasStatus_t symbol(cublasHandle_t handle, CUCC_BLAS_UNWRAP parameters);
#include "cucc/libraries/blas_symbols.def"

CUCC_END_C

#ifdef __cplusplus
/* Before cuBLAS 11, the type to compute in was a cudaDataType. */
extern "C++" {
static inline cublasStatus_t cublasMigrateComputeType(cublasHandle_t handle, cudaDataType type,
                                                      cublasComputeType_t *computeType) {
  cublasMath_t mode = CUBLAS_DEFAULT_MATH;
  if (cublasStatus_t status = cublasGetMathMode(handle, &mode))
    return status;
  int found = type == CUDA_R_16F                         ? CUBLAS_COMPUTE_16F
              : type == CUDA_R_32F || type == CUDA_C_32F ? CUBLAS_COMPUTE_32F
              : type == CUDA_R_64F || type == CUDA_C_64F ? CUBLAS_COMPUTE_64F
              : type == CUDA_R_32I                       ? CUBLAS_COMPUTE_32I
                                                         : 0;
  if (!found)
    return CUBLAS_STATUS_NOT_SUPPORTED;
  *computeType = static_cast<cublasComputeType_t>(found + ((mode & 15) == CUBLAS_PEDANTIC_MATH));
  return CUBLAS_STATUS_SUCCESS;
}

#define CUCC_OVERLOAD(name, parameters, arguments)                                                 \
  static inline cublasStatus_t name(cublasHandle_t handle, cublasOperation_t transa,               \
                                    cublasOperation_t transb, int m, int n, int k,                 \
                                    const void *alpha, CUCC_BLAS_UNWRAP parameters,                \
                                    cudaDataType type, cublasGemmAlgo_t algo) {                    \
    cublasComputeType_t computeType = CUBLAS_COMPUTE_32F;                                          \
    cublasStatus_t status = cublasMigrateComputeType(handle, type, &computeType);                  \
    return status ? status                                                                         \
                  : name(handle, transa, transb, m, n, k, alpha, CUCC_BLAS_UNWRAP arguments,       \
                         computeType, algo);                                                       \
  }
CUCC_OVERLOAD(cublasGemmEx,
              (const void *a, cudaDataType aType, int lda, const void *b, cudaDataType bType,
               int ldb, const void *beta, void *c, cudaDataType cType, int ldc),
              (a, aType, lda, b, bType, ldb, beta, c, cType, ldc))
CUCC_OVERLOAD(cublasGemmBatchedEx,
              (const void *const a[], cudaDataType aType, int lda, const void *const b[],
               cudaDataType bType, int ldb, const void *beta, void *const c[], cudaDataType cType,
               int ldc, int count),
              (a, aType, lda, b, bType, ldb, beta, c, cType, ldc, count))
CUCC_OVERLOAD(cublasGemmStridedBatchedEx,
              (const void *a, cudaDataType aType, int lda, long long strideA, const void *b,
               cudaDataType bType, int ldb, long long strideB, const void *beta, void *c,
               cudaDataType cType, int ldc, long long strideC, int count),
              (a, aType, lda, strideA, b, bType, ldb, strideB, beta, c, cType, ldc, strideC, count))
#undef CUCC_OVERLOAD
}
#endif

#endif
