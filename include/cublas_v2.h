/* cuBLAS under the names that programs use, which stand for the symbols with _v2 in theirs. */
#ifndef CUBLAS_V2_H_
#define CUBLAS_V2_H_

#ifdef CUBLAS_H_
#error "cublas.h and cublas_v2.h give the same names to different functions: include only one"
#endif

#include "cublas_api.h"

CUCC_BEGIN_C

#define CUCC_ALIAS(name, ...) __typeof__(name##_v2) name __asm__(#name "_v2");
#define CUCC_ALIASES(name, ...)                                                                    \
  CUCC_ALIAS(name, ) __typeof__(name##_v2_64) name##_64 __asm__(#name "_v2_64");
CUCC_BLAS_HANDLE_FUNCTIONS(CUCC_ALIAS)
CUCC_BLAS_ROTATIONS(CUCC_ALIAS)
CUCC_BLAS_VERSIONED(CUCC_ALIASES, int)
CUCC_BLAS_REDUCTIONS(CUCC_ALIASES, int)
#undef CUCC_ALIAS
#undef CUCC_ALIASES

CUCC_END_C

#endif
