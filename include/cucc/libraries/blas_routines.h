/* The routines of cuBLAS as tables, from which the headers declare them and the library exports
   them. A row is X(name, the library's implementation, (parameters after the handle)). P is the
   prefix of a name, T the type of its elements and R their real type. */
#ifndef CUCC_LIBRARIES_BLAS_ROUTINES_H
#define CUCC_LIBRARIES_BLAS_ROUTINES_H

#define CUCC_BLAS_UNWRAP(...) __VA_ARGS__
#define CUCC_BLAS_BY_ADDRESS(T) const T *
#define CUCC_BLAS_BY_VALUE(T) T

/* clang-format off */
#define CUCC_BLAS_REAL(Table, S, D, ...)                                                           \
  Table(S, float, float, __VA_ARGS__) Table(D, double, double, __VA_ARGS__)

#define CUCC_BLAS_COMPLEX(Table, C, Z, ...)                                                        \
  Table(C, cuComplex, float, __VA_ARGS__) Table(Z, cuDoubleComplex, double, __VA_ARGS__)

#define CUCC_BLAS_ALL(Table, ...)                                                                  \
  CUCC_BLAS_REAL(Table, cublasS, cublasD, __VA_ARGS__)                                             \
  CUCC_BLAS_COMPLEX(Table, cublasC, cublasZ, __VA_ARGS__)

/* The routines that the legacy interface (cublas.h) also has. That interface passes scalars by
   value and options as letters, so their types are parameters: In(T) for a scalar, and Op, Fill,
   Diag and Side for the options. */
#define CUCC_BLAS_CLASSIC(...)                                                                     \
  CUCC_BLAS_ALL(CUCC_BLAS_CLASSIC_ANY, __VA_ARGS__)                                                \
  CUCC_BLAS_ALL(CUCC_BLAS_LEVEL3_ANY, __VA_ARGS__)                                                 \
  CUCC_BLAS_REAL(CUCC_BLAS_CLASSIC_REAL, cublasS, cublasD, __VA_ARGS__)                            \
  CUCC_BLAS_COMPLEX(CUCC_BLAS_CLASSIC_COMPLEX, cublasC, cublasZ, __VA_ARGS__)                      \
  CUCC_BLAS_COMPLEX(CUCC_BLAS_LEVEL3_COMPLEX, cublasC, cublasZ, __VA_ARGS__)                       \
  CUCC_BLAS_COMPLEX(CUCC_BLAS_CLASSIC_MIXED, cublasCs, cublasZd, __VA_ARGS__)

#define CUCC_BLAS_CLASSIC_ANY(P, T, R, X, Int, In, Op, Fill, Diag, Side)                           \
  X(P##scal, scal, (Int n, In(T) alpha, T *x, Int incx))                                           \
  X(P##axpy, axpy, (Int n, In(T) alpha, const T *x, Int incx, T *y, Int incy))                     \
  X(P##copy, copyVector, (Int n, const T *x, Int incx, T *y, Int incy))                            \
  X(P##swap, swapVectors, (Int n, T *x, Int incx, T *y, Int incy))                                 \
  X(P##rot, rot, (Int n, T *x, Int incx, T *y, Int incy, In(R) c, In(T) s))                        \
  X(P##gemv, gemv, (Op trans, Int m, Int n, In(T) alpha, const T *a, Int lda, const T *x,          \
      Int incx, In(T) beta, T *y, Int incy))                                                       \
  X(P##gbmv, gbmv, (Op trans, Int m, Int n, Int kl, Int ku, In(T) alpha, const T *a, Int lda,      \
      const T *x, Int incx, In(T) beta, T *y, Int incy))                                           \
  X(P##trmv, trmv, (Fill uplo, Op trans, Diag diag, Int n, const T *a, Int lda, T *x, Int incx))   \
  X(P##trsv, trsv, (Fill uplo, Op trans, Diag diag, Int n, const T *a, Int lda, T *x, Int incx))   \
  X(P##tbmv, tbmv, (Fill uplo, Op trans, Diag diag, Int n, Int k, const T *a, Int lda, T *x,       \
      Int incx))                                                                                   \
  X(P##tbsv, tbsv, (Fill uplo, Op trans, Diag diag, Int n, Int k, const T *a, Int lda, T *x,       \
      Int incx))                                                                                   \
  X(P##tpmv, tpmv, (Fill uplo, Op trans, Diag diag, Int n, const T *a, T *x, Int incx))            \
  X(P##tpsv, tpsv, (Fill uplo, Op trans, Diag diag, Int n, const T *a, T *x, Int incx))

#define CUCC_BLAS_CLASSIC_REAL(P, T, R, X, Int, In, Op, Fill, Diag, Side)                          \
  CUCC_BLAS_HERMITIAN(P##sy, P##s, T, R, X, Int, In, Fill)                                         \
  CUCC_BLAS_GER(P##ger, geru, T, X, Int, In)                                                       \
  X(P##rotm, rotm, (Int n, T *x, Int incx, T *y, Int incy, const T *param))

#define CUCC_BLAS_CLASSIC_COMPLEX(P, T, R, X, Int, In, Op, Fill, Diag, Side)                       \
  CUCC_BLAS_HERMITIAN(P##he, P##h, T, R, X, Int, In, Fill)                                         \
  CUCC_BLAS_GER(P##geru, geru, T, X, Int, In)                                                      \
  CUCC_BLAS_GER(P##gerc, gerc, T, X, Int, In)

#define CUCC_BLAS_GER(name, routine, T, X, Int, In)                                                \
  X(name, routine, (Int m, Int n, In(T) alpha, const T *x, Int incx, const T *y, Int incy, T *a,   \
      Int lda))

/* A real Hermitian matrix is symmetric, so one table has hemv and symv, hbmv and sbmv, and so on.
   Full is the name prefix for full storage, and Compact is the prefix for banded or packed
   storage. */
#define CUCC_BLAS_HERMITIAN(Full, Compact, T, R, X, Int, In, Fill)                                 \
  X(Full##mv, hemv, (Fill uplo, Int n, In(T) alpha, const T *a, Int lda, const T *x, Int incx,     \
      In(T) beta, T *y, Int incy))                                                                 \
  X(Compact##bmv, hbmv, (Fill uplo, Int n, Int k, In(T) alpha, const T *a, Int lda, const T *x,    \
      Int incx, In(T) beta, T *y, Int incy))                                                       \
  X(Compact##pmv, hpmv, (Fill uplo, Int n, In(T) alpha, const T *a, const T *x, Int incx,          \
      In(T) beta, T *y, Int incy))                                                                 \
  X(Full##r, her, (Fill uplo, Int n, In(R) alpha, const T *x, Int incx, T *a, Int lda))            \
  X(Compact##pr, hpr, (Fill uplo, Int n, In(R) alpha, const T *x, Int incx, T *a))                 \
  X(Full##r2, her2, (Fill uplo, Int n, In(T) alpha, const T *x, Int incx, const T *y, Int incy,    \
      T *a, Int lda))                                                                              \
  X(Compact##pr2, hpr2, (Fill uplo, Int n, In(T) alpha, const T *x, Int incx, const T *y,          \
      Int incy, T *a))

#define CUCC_BLAS_CLASSIC_MIXED(P, T, R, X, Int, In, Op, Fill, Diag, Side)                         \
  X(P##scal, scal, (Int n, In(R) alpha, T *x, Int incx))                                           \
  X(P##rot, rot, (Int n, T *x, Int incx, T *y, Int incy, In(R) c, In(R) s))

/* cublasXt also has the routines of the next two tables. */
#define CUCC_BLAS_LEVEL3_ANY(P, T, R, X, Int, In, Op, Fill, Diag, Side)                            \
  X(P##gemm, gemm, (Op transa, Op transb, Int m, Int n, Int k, In(T) alpha, const T *a, Int lda,   \
      const T *b, Int ldb, In(T) beta, T *c, Int ldc))                                             \
  X(P##symm, symm, (Side side, Fill uplo, Int m, Int n, In(T) alpha, const T *a, Int lda,          \
      const T *b, Int ldb, In(T) beta, T *c, Int ldc))                                             \
  X(P##syrk, syrk, (Fill uplo, Op trans, Int n, Int k, In(T) alpha, const T *a, Int lda,           \
      In(T) beta, T *c, Int ldc))                                                                  \
  X(P##syr2k, syr2k, (Fill uplo, Op trans, Int n, Int k, In(T) alpha, const T *a, Int lda,         \
      const T *b, Int ldb, In(T) beta, T *c, Int ldc))                                             \
  X(P##trsm, trsm, (Side side, Fill uplo, Op trans, Diag diag, Int m, Int n, In(T) alpha,          \
      const T *a, Int lda, T *b, Int ldb))

#define CUCC_BLAS_LEVEL3_COMPLEX(P, T, R, X, Int, In, Op, Fill, Diag, Side)                        \
  X(P##hemm, hemm, (Side side, Fill uplo, Int m, Int n, In(T) alpha, const T *a, Int lda,          \
      const T *b, Int ldb, In(T) beta, T *c, Int ldc))                                             \
  X(P##herk, herk, (Fill uplo, Op trans, Int n, Int k, In(R) alpha, const T *a, Int lda,           \
      In(R) beta, T *c, Int ldc))                                                                  \
  X(P##her2k, her2k, (Fill uplo, Op trans, Int n, Int k, In(T) alpha, const T *a, Int lda,         \
      const T *b, Int ldb, In(R) beta, T *c, Int ldc))

#define CUCC_BLAS_OPTIONS cublasOperation_t, cublasFillMode_t, cublasDiagType_t, cublasSideMode_t

/* The reductions. Each row has a fourth field, the type of the result, which the legacy interface
   returns by value. */
#define CUCC_BLAS_REDUCTIONS(X, Int)                                                               \
  CUCC_BLAS_REAL(CUCC_BLAS_DOT, cublasS, cublasD, X, Int)                                          \
  CUCC_BLAS_COMPLEX(CUCC_BLAS_COMPLEX_DOTS, cublasC, cublasZ, X, Int)                              \
  CUCC_BLAS_REAL(CUCC_BLAS_NORMS, cublasS, cublasD, X, Int)                                        \
  CUCC_BLAS_COMPLEX(CUCC_BLAS_NORMS, cublasSc, cublasDz, X, Int)                                   \
  CUCC_BLAS_REAL(CUCC_BLAS_EXTREMES, cublasIs, cublasId, X, Int)                                   \
  CUCC_BLAS_COMPLEX(CUCC_BLAS_EXTREMES, cublasIc, cublasIz, X, Int)
#define CUCC_BLAS_DOT(P, T, R, X, Int)                                                             \
  X(P##dot, dotu, (Int n, const T *x, Int incx, const T *y, Int incy), T)
#define CUCC_BLAS_COMPLEX_DOTS(P, T, R, X, Int)                                                    \
  X(P##dotu, dotu, (Int n, const T *x, Int incx, const T *y, Int incy), T)                         \
  X(P##dotc, dotc, (Int n, const T *x, Int incx, const T *y, Int incy), T)
#define CUCC_BLAS_NORMS(P, T, R, X, Int)                                                           \
  X(P##nrm2, nrm2, (Int n, const T *x, Int incx), R)                                               \
  X(P##asum, asum, (Int n, const T *x, Int incx), R)
#define CUCC_BLAS_EXTREMES(P, T, R, X, Int)                                                        \
  X(P##amax, amax, (Int n, const T *x, Int incx), Int)                                             \
  X(P##amin, amin, (Int n, const T *x, Int incx), Int)

/* The routines whose symbols end in _v2 and _v2_64, as the symbols of the reductions also do. */
#define CUCC_BLAS_VERSIONED(X, Int)                                                                \
  CUCC_BLAS_CLASSIC(X, Int, CUCC_BLAS_BY_ADDRESS, CUCC_BLAS_OPTIONS)                               \
  CUCC_BLAS_ALL(CUCC_BLAS_TRMM, X, Int)                                                            \
  CUCC_BLAS_COMPLEX(CUCC_BLAS_COMPLEX_SYMMETRIC, cublasC, cublasZ, X, Int)

#define CUCC_BLAS_TRMM(P, T, R, X, Int)                                                            \
  X(P##trmm, trmm, (cublasSideMode_t side, cublasFillMode_t uplo, cublasOperation_t trans,         \
      cublasDiagType_t diag, Int m, Int n, const T *alpha, const T *a, Int lda, const T *b,        \
      Int ldb, T *c, Int ldc))

#define CUCC_BLAS_COMPLEX_SYMMETRIC(P, T, R, X, Int)                                               \
  X(P##symv, symv, (cublasFillMode_t uplo, Int n, const T *alpha, const T *a, Int lda,             \
      const T *x, Int incx, const T *beta, T *y, Int incy))                                        \
  X(P##syr, syr, (cublasFillMode_t uplo, Int n, const T *alpha, const T *x, Int incx, T *a,        \
      Int lda))                                                                                    \
  X(P##syr2, syr2, (cublasFillMode_t uplo, Int n, const T *alpha, const T *x, Int incx,            \
      const T *y, Int incy, T *a, Int lda))

/* The routines that construct rotations. Their symbols end in _v2, and they have no _64 forms. */
#define CUCC_BLAS_ROTATIONS(X)                                                                     \
  CUCC_BLAS_ALL(CUCC_BLAS_ROTG, X) CUCC_BLAS_REAL(CUCC_BLAS_ROTMG, cublasS, cublasD, X)
#define CUCC_BLAS_ROTG(P, T, R, X) X(P##rotg, rotg, (T *a, T *b, R *c, T *s))
#define CUCC_BLAS_ROTMG(P, T, R, X)                                                                \
  X(P##rotmg, rotmg, (T *d1, T *d2, T *x1, const T *y1, T *param))

/* cuBLAS's extensions to BLAS. Each also has a form with 64-bit sizes, whose name ends in _64. */
#define CUCC_BLAS_EXTENSIONS(X, Int)                                                               \
  CUCC_BLAS_ALL(CUCC_BLAS_EXTENSIONS_ANY, X, Int)                                                  \
  CUCC_BLAS_ALL(CUCC_BLAS_SYRKX, X, Int)                                                           \
  CUCC_BLAS_ALL(CUCC_BLAS_GEMM_BATCHES, X, Int, gemm)                                              \
  CUCC_BLAS_GEMM_BATCHES(cublasC, cuComplex, float, X, Int, gemm3m)                                \
  CUCC_BLAS_REAL(CUCC_BLAS_GROUPS, cublasS, cublasD, X, Int)                                       \
  CUCC_BLAS_COMPLEX(CUCC_BLAS_GEMM, cublasC, cublasZ, X, Int, gemm3m)                              \
  CUCC_BLAS_COMPLEX(CUCC_BLAS_HERKX, cublasC, cublasZ, X, Int)                                     \
  CUCC_BLAS_ANY_TYPE(X, Int, cudaDataType)

/* The extensions for half and bfloat16, which only C++ can use. They also have _64 forms. */
#define CUCC_BLAS_NARROW_EXTENSIONS(X, Int)                                                        \
  CUCC_BLAS_GEMM(cublasH, __half, __half, X, Int, gemm)                                            \
  CUCC_BLAS_GEMM_BATCHES(cublasH, __half, __half, X, Int, gemm)                                    \
  CUCC_BLAS_GEMV_BATCHES(cublasHSH, __half, float, __half, X, Int)                                 \
  CUCC_BLAS_GEMV_BATCHES(cublasHSS, __half, float, float, X, Int)                                  \
  CUCC_BLAS_GEMV_BATCHES(cublasTST, __nv_bfloat16, float, __nv_bfloat16, X, Int)                   \
  CUCC_BLAS_GEMV_BATCHES(cublasTSS, __nv_bfloat16, float, float, X, Int)

#define CUCC_BLAS_EXTENSIONS_ANY(P, T, R, X, Int)                                                  \
  CUCC_BLAS_GEMV_BATCHES(P, T, T, T, X, Int)                                                       \
  X(P##geam, geam, (cublasOperation_t transa, cublasOperation_t transb, Int m, Int n,              \
      const T *alpha, const T *a, Int lda, const T *beta, const T *b, Int ldb, T *c, Int ldc))     \
  X(P##dgmm, dgmm, (cublasSideMode_t side, Int m, Int n, const T *a, Int lda, const T *x,          \
      Int incx, T *c, Int ldc))                                                                    \
  X(P##trsmBatched, trsmBatched, (cublasSideMode_t side, cublasFillMode_t uplo,                    \
      cublasOperation_t trans, cublasDiagType_t diag, Int m, Int n, const T *alpha,                \
      const T *const a[], Int lda, T *const b[], Int ldb, Int count))

#define CUCC_BLAS_SYRKX(P, T, R, X, Int)                                                           \
  X(P##syrkx, syrkx, (cublasFillMode_t uplo, cublasOperation_t trans, Int n, Int k,                \
      const T *alpha, const T *a, Int lda, const T *b, Int ldb, const T *beta, T *c, Int ldc))

#define CUCC_BLAS_HERKX(P, T, R, X, Int)                                                           \
  X(P##herkx, herkx, (cublasFillMode_t uplo, cublasOperation_t trans, Int n, Int k,                \
      const T *alpha, const T *a, Int lda, const T *b, Int ldb, const R *beta, T *c, Int ldc))

#define CUCC_BLAS_GEMM(P, T, R, X, Int, name)                                                      \
  X(P##name, gemm, (cublasOperation_t transa, cublasOperation_t transb, Int m, Int n, Int k,       \
      const T *alpha, const T *a, Int lda, const T *b, Int ldb, const T *beta, T *c, Int ldc))

#define CUCC_BLAS_GEMM_BATCHES(P, T, R, X, Int, name)                                              \
  X(P##name##Batched, gemmBatched, (cublasOperation_t transa, cublasOperation_t transb, Int m,     \
      Int n, Int k, const T *alpha, const T *const a[], Int lda, const T *const b[], Int ldb,      \
      const T *beta, T *const c[], Int ldc, Int count))                                            \
  X(P##name##StridedBatched, gemmStridedBatched, (cublasOperation_t transa,                        \
      cublasOperation_t transb, Int m, Int n, Int k, const T *alpha, const T *a, Int lda,          \
      long long strideA, const T *b, Int ldb, long long strideB, const T *beta, T *c, Int ldc,     \
      long long strideC, Int count))

#define CUCC_BLAS_GEMV_BATCHES(P, T, Scale, Out, X, Int)                                           \
  X(P##gemvBatched, gemvBatched, (cublasOperation_t trans, Int m, Int n, const Scale *alpha,       \
      const T *const a[], Int lda, const T *const x[], Int incx, const Scale *beta,                \
      Out *const y[], Int incy, Int count))                                                        \
  X(P##gemvStridedBatched, gemvStridedBatched, (cublasOperation_t trans, Int m, Int n,             \
      const Scale *alpha, const T *a, Int lda, long long strideA, const T *x, Int incx,            \
      long long strideX, const Scale *beta, Out *y, Int incy, long long strideY, Int count))

#define CUCC_BLAS_GROUPS(P, T, R, X, Int)                                                          \
  X(P##gemmGroupedBatched, gemmGroupedBatched, (const cublasOperation_t transa[],                  \
      const cublasOperation_t transb[], const Int m[], const Int n[], const Int k[],               \
      const T alpha[], const T *const a[], const Int lda[], const T *const b[], const Int ldb[],   \
      const T beta[], T *const c[], const Int ldc[], Int groups, const Int sizes[]))

#define CUCC_BLAS_ANY_TYPE(X, Int, Type)                                                           \
  X(cublasScalEx, scalEx, (Int n, const void *alpha, Type alphaType, void *x, Type xType,          \
      Int incx, Type executionType))                                                               \
  X(cublasAxpyEx, axpyEx, (Int n, const void *alpha, Type alphaType, const void *x, Type xType,    \
      Int incx, void *y, Type yType, Int incy, Type executionType))                                \
  X(cublasCopyEx, copyEx, (Int n, const void *x, Type xType, Int incx, void *y, Type yType,        \
      Int incy))                                                                                   \
  X(cublasSwapEx, swapEx, (Int n, void *x, Type xType, Int incx, void *y, Type yType, Int incy))   \
  X(cublasRotEx, rotEx, (Int n, void *x, Type xType, Int incx, void *y, Type yType, Int incy,      \
      const void *c, const void *s, Type csType, Type executionType))                              \
  X(cublasRotmEx, rotmEx, (Int n, void *x, Type xType, Int incx, void *y, Type yType, Int incy,    \
      const void *param, Type paramType, Type executionType))                                      \
  X(cublasDotEx, dotuEx, (Int n, const void *x, Type xType, Int incx, const void *y, Type yType,   \
      Int incy, void *result, Type resultType, Type executionType))                                \
  X(cublasDotcEx, dotcEx, (Int n, const void *x, Type xType, Int incx, const void *y,              \
      Type yType, Int incy, void *result, Type resultType, Type executionType))                    \
  X(cublasNrm2Ex, nrm2Ex, (Int n, const void *x, Type xType, Int incx, void *result,               \
      Type resultType, Type executionType))                                                        \
  X(cublasAsumEx, asumEx, (Int n, const void *x, Type xType, Int incx, void *result,               \
      Type resultType, Type executionType))                                                        \
  X(cublasIamaxEx, amaxEx, (Int n, const void *x, Type xType, Int incx, Int *result))              \
  X(cublasIaminEx, aminEx, (Int n, const void *x, Type xType, Int incx, Int *result))              \
  X(cublasGemmEx, gemmEx, (cublasOperation_t transa, cublasOperation_t transb, Int m, Int n,       \
      Int k, const void *alpha, const void *a, Type aType, Int lda, const void *b, Type bType,     \
      Int ldb, const void *beta, void *c, Type cType, Int ldc, cublasComputeType_t computeType,    \
      cublasGemmAlgo_t algo))                                                                      \
  X(cublasGemmBatchedEx, gemmBatchedEx, (cublasOperation_t transa, cublasOperation_t transb,       \
      Int m, Int n, Int k, const void *alpha, const void *const a[], Type aType, Int lda,          \
      const void *const b[], Type bType, Int ldb, const void *beta, void *const c[], Type cType,   \
      Int ldc, Int count, cublasComputeType_t computeType, cublasGemmAlgo_t algo))                 \
  X(cublasGemmStridedBatchedEx, gemmStridedBatchedEx, (cublasOperation_t transa,                   \
      cublasOperation_t transb, Int m, Int n, Int k, const void *alpha, const void *a,             \
      Type aType, Int lda, long long strideA, const void *b, Type bType, Int ldb,                  \
      long long strideB, const void *beta, void *c, Type cType, Int ldc, long long strideC,        \
      Int count, cublasComputeType_t computeType, cublasGemmAlgo_t algo))                          \
  X(cublasGemmGroupedBatchedEx, gemmGroupedBatchedEx, (const cublasOperation_t transa[],           \
      const cublasOperation_t transb[], const Int m[], const Int n[], const Int k[],               \
      const void *alpha, const void *const a[], Type aType, const Int lda[],                       \
      const void *const b[], Type bType, const Int ldb[], const void *beta, void *const c[],       \
      Type cType, const Int ldc[], Int groups, const Int sizes[],                                  \
      cublasComputeType_t computeType))                                                            \
  CUCC_BLAS_GEMM_EX(cublasSgemmEx, float, X, Int, Type)                                            \
  CUCC_BLAS_GEMM_EX(cublasCgemmEx, cuComplex, X, Int, Type)                                        \
  CUCC_BLAS_GEMM_EX(cublasCgemm3mEx, cuComplex, X, Int, Type)                                      \
  CUCC_BLAS_RANK_K_EX(cublasCsyrkEx, syrkEx, cuComplex, X, Int, Type)                              \
  CUCC_BLAS_RANK_K_EX(cublasCsyrk3mEx, syrkEx, cuComplex, X, Int, Type)                            \
  CUCC_BLAS_RANK_K_EX(cublasCherkEx, herkEx, float, X, Int, Type)                                  \
  CUCC_BLAS_RANK_K_EX(cublasCherk3mEx, herkEx, float, X, Int, Type)

#define CUCC_BLAS_GEMM_EX(name, T, X, Int, Type)                                                   \
  X(name, typedGemmEx, (cublasOperation_t transa, cublasOperation_t transb, Int m, Int n, Int k,   \
      const T *alpha, const void *a, Type aType, Int lda, const void *b, Type bType, Int ldb,      \
      const T *beta, void *c, Type cType, Int ldc))

#define CUCC_BLAS_RANK_K_EX(name, routine, T, X, Int, Type)                                        \
  X(name, routine, (cublasFillMode_t uplo, cublasOperation_t trans, Int n, Int k, const T *alpha,  \
      const void *a, Type aType, Int lda, const T *beta, void *c, Type cType, Int ldc))

/* The routines that have a single symbol, with no _v2 or _64 form. */
#define CUCC_BLAS_SINGLE_FORMS(X)                                                                  \
  CUCC_BLAS_ALL(CUCC_BLAS_FACTORISATIONS, X)                                                       \
  X(cublasRotgEx, rotgEx, (void *a, void *b, cudaDataType abType, void *c, void *s,                \
      cudaDataType csType, cudaDataType executionType))                                            \
  X(cublasRotmgEx, rotmgEx, (void *d1, cudaDataType d1Type, void *d2, cudaDataType d2Type,         \
      void *x1, cudaDataType x1Type, const void *y1, cudaDataType y1Type, void *param,             \
      cudaDataType paramType, cudaDataType executionType))

#define CUCC_BLAS_FACTORISATIONS(P, T, R, X)                                                       \
  X(P##getrfBatched, getrfBatched, (int n, T *const a[], int lda, int *pivots, int *infos,         \
      int count))                                                                                  \
  X(P##getrsBatched, getrsBatched, (cublasOperation_t trans, int n, int nrhs,                      \
      const T *const a[], int lda, const int *pivots, T *const b[], int ldb, int *info,            \
      int count))                                                                                  \
  X(P##getriBatched, getriBatched, (int n, const T *const a[], int lda, const int *pivots,         \
      T *const c[], int ldc, int *infos, int count))                                               \
  X(P##matinvBatched, matinvBatched, (int n, const T *const a[], int lda, T *const c[], int ldc,   \
      int *infos, int count))                                                                      \
  X(P##geqrfBatched, geqrfBatched, (int m, int n, T *const a[], int lda, T *const tau[],           \
      int *info, int count))                                                                       \
  X(P##gelsBatched, gelsBatched, (cublasOperation_t trans, int m, int n, int nrhs, T *const a[],   \
      int lda, T *const c[], int ldc, int *info, int *infos, int count))                           \
  X(P##tpttr, tpttr, (cublasFillMode_t uplo, int n, const T *packed, T *a, int lda))               \
  X(P##trttp, trttp, (cublasFillMode_t uplo, int n, const T *a, int lda, T *packed))

#define CUCC_BLAS_XT(X)                                                                            \
  CUCC_BLAS_XT_TYPES(CUCC_BLAS_LEVEL3_ANY, X, size_t, CUCC_BLAS_BY_ADDRESS, CUCC_BLAS_OPTIONS)     \
  CUCC_BLAS_XT_TYPES(CUCC_BLAS_TRMM, X, size_t)                                                    \
  CUCC_BLAS_XT_TYPES(CUCC_BLAS_SYRKX, X, size_t)                                                   \
  CUCC_BLAS_COMPLEX(CUCC_BLAS_LEVEL3_COMPLEX, cublasXtC, cublasXtZ, X, size_t,                     \
      CUCC_BLAS_BY_ADDRESS, CUCC_BLAS_OPTIONS)                                                     \
  CUCC_BLAS_COMPLEX(CUCC_BLAS_HERKX, cublasXtC, cublasXtZ, X, size_t)

#define CUCC_BLAS_XT_TYPES(Table, ...)                                                             \
  CUCC_BLAS_REAL(Table, cublasXtS, cublasXtD, __VA_ARGS__)                                         \
  CUCC_BLAS_COMPLEX(Table, cublasXtC, cublasXtZ, __VA_ARGS__)

/* The routines of the legacy interface (cublas.h), which also has the reductions. */
#define CUCC_BLAS_LEGACY(X)                                                                        \
  CUCC_BLAS_CLASSIC(X, int, CUCC_BLAS_BY_VALUE, char, char, char, char)                            \
  CUCC_BLAS_ALL(CUCC_BLAS_LEGACY_TRMM, X)                                                          \
  CUCC_BLAS_REAL(CUCC_BLAS_ROTG, cublasS, cublasD, X)                                              \
  CUCC_BLAS_COMPLEX(CUCC_BLAS_LEGACY_ROTG, cublasC, cublasZ, X)                                    \
  CUCC_BLAS_REAL(CUCC_BLAS_ROTMG, cublasS, cublasD, X)
#define CUCC_BLAS_LEGACY_ROTG(P, T, R, X) X(P##rotg, rotg, (T *a, T b, R *c, T *s))
#define CUCC_BLAS_LEGACY_TRMM(P, T, R, X)                                                          \
  X(P##trmm, trmmInPlace, (char side, char uplo, char trans, char diag, int m, int n, T alpha,     \
      const T *a, int lda, T *b, int ldb))
/* clang-format on */

#endif
