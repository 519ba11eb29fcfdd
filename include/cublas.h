/* The legacy cuBLAS, which has no handles, and keeps its status for cublasGetError. */
#ifndef CUBLAS_H_
#define CUBLAS_H_

#ifdef CUBLAS_V2_H_
#error "cublas.h and cublas_v2.h give the same names to different functions: include only one"
#endif

#include "cublas_api.h"
#include "cuda_runtime.h"

#define cublasStatus cublasStatus_t

CUCC_BEGIN_C

cublasStatus_t cublasInit(void);
cublasStatus_t cublasShutdown(void);
cublasStatus_t cublasGetError(void);
cublasStatus_t cublasGetVersion(int *version);
cublasStatus_t cublasAlloc(int n, int bytes, void **pointer);
cublasStatus_t cublasFree(void *pointer);
cublasStatus_t cublasSetKernelStream(cudaStream_t stream);

#define CUCC_ROUTINE(name, routine, parameters) void name parameters;
#define CUCC_REDUCTION(name, routine, parameters, Result) Result name parameters;
CUCC_BLAS_LEGACY(CUCC_ROUTINE)
CUCC_BLAS_REDUCTIONS(CUCC_REDUCTION, int)
#undef CUCC_ROUTINE
#undef CUCC_REDUCTION

CUCC_END_C

#endif
