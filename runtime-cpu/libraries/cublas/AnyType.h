// The Ex routines, which take the types of their operands as arguments. Each checks that NVIDIA's
// library supports the combination of types, and then calls the type-generic implementation.
#pragma once

#include "runtime-cpu/libraries/cublas/Level1.h"
#include "runtime-cpu/libraries/cublas/Level3.h"
#include "runtime-cpu/libraries/cublas/RankUpdates.h"

namespace cucc::cublas {

/// Returns `x` as a typed pointer. Requires `type` to be a BLAS type (S, D, C or Z), half or
/// bfloat16, and each of `others` to equal `type`.
template <class... Types> Pointer vectorOf(const void *x, Type type, Types... others) {
  requireSupportedTypes((type == workTypeOf(type) || type == CUDA_R_16F || type == CUDA_R_16BF) &&
                        ((others == type) && ...));
  return {x, type};
}

inline void scalEx(const Call &call, Size n, const void *alpha, Type alphaType, void *x, Type xType,
                   Size incx, Type execution) {
  requireSupportedTypes(execution == workTypeOf(xType) && alphaType == execution);
  scal(call, n, {alpha, alphaType}, vectorOf(x, xType), incx);
}

inline void axpyEx(const Call &call, Size n, const void *alpha, Type alphaType, const void *x,
                   Type xType, Size incx, void *y, Type yType, Size incy, Type execution) {
  requireSupportedTypes(execution == workTypeOf(xType) && alphaType == execution);
  axpy(call, n, {alpha, alphaType}, vectorOf(x, xType, yType), incx, {y, yType}, incy);
}

template <auto kRoutine>
void exchangeEx(const Call &call, Size n, const void *x, Type xType, Size incx, void *y, Type yType,
                Size incy) {
  kRoutine(call, n, vectorOf(x, xType, yType), incx, {y, yType}, incy);
}
constexpr auto copyEx = exchangeEx<copyVector>, swapEx = exchangeEx<swapVectors>;

inline void rotEx(const Call &call, Size n, void *x, Type xType, Size incx, void *y, Type yType,
                  Size incy, const void *c, const void *s, Type csType, Type execution) {
  requireSupportedTypes(execution == workTypeOf(xType) &&
                        (csType == xType || csType == realOf(xType)));
  rot(call, n, vectorOf(x, xType, yType), incx, {y, yType}, incy, {c, realOf(csType)}, {s, csType});
}

inline void rotmEx(const Call &call, Size n, void *x, Type xType, Size incx, void *y, Type yType,
                   Size incy, const void *param, Type paramType, Type execution) {
  requireSupportedTypes(execution == realOf(workTypeOf(xType)) && !isComplex(xType));
  rotm(call, n, vectorOf(x, xType, yType, paramType), incx, {y, yType}, incy, {param, paramType});
}

inline void rotgEx(const Call &call, void *a, void *b, Type type, void *c, void *s, Type csType,
                   Type execution) {
  requireSupportedTypes(execution == workTypeOf(type) && !isComplex(type));
  rotg(call, vectorOf(a, type, csType), {b, type}, {c, type}, {s, type});
}

inline void rotmgEx(const Call &call, void *d1, Type type, void *d2, Type d2Type, void *x1,
                    Type x1Type, const void *y1, Type y1Type, void *param, Type paramType,
                    Type execution) {
  requireSupportedTypes(execution == workTypeOf(type) && !isComplex(type));
  rotmg(call, vectorOf(d1, type, d2Type, x1Type, y1Type, paramType), {d2, type}, {x1, type},
        {y1, type}, {param, type});
}

inline void dotEx(const Call &call, Routine routine, Size n, const void *x, Type xType, Size incx,
                  const void *y, Type yType, Size incy, void *result, Type resultType,
                  Type execution) {
  requireSupportedTypes(execution == workTypeOf(xType));
  dot(call, routine, n, vectorOf(x, xType, yType, resultType), incx, {y, yType}, incy,
      {result, resultType});
}
constexpr auto dotuEx = variant<dotEx, Routine::dotu>;
constexpr auto dotcEx = variant<dotEx, Routine::dotc>;

inline void nrm2Ex(const Call &call, Size n, const void *x, Type xType, Size incx, void *result,
                   Type resultType, Type execution) {
  requireSupportedTypes(realOf(execution) == realOf(workTypeOf(xType)) &&
                        resultType == realOf(xType));
  nrm2(call, n, vectorOf(x, xType), incx, {result, resultType});
}

inline void asumEx(const Call &call, Size n, const void *x, Type xType, Size incx, void *result,
                   Type resultType, Type execution) {
  requireSupportedTypes(execution == workTypeOf(xType) && resultType == realOf(execution));
  asum(call, n, vectorOf(x, xType), incx, {result, resultType});
}

inline void extremeEx(const Call &call, Extreme which, Size n, const void *x, Type xType, Size incx,
                      Index result) {
  extreme(call, which, n, vectorOf(x, xType), incx, result);
}
constexpr auto amaxEx = variant<extremeEx, kLargest>;
constexpr auto aminEx = variant<extremeEx, kSmallest>;

/// Like blas::scaleTypeFor, but also validates `algo`, which has no other effect.
inline Type scaleTypeFor(cublasComputeType_t computeType, Type a, Type b, Type c,
                         cublasGemmAlgo_t algo) {
  requireValid(
      (algo >= CUBLAS_GEMM_DEFAULT && algo <= CUBLAS_GEMM_ALGO23) ||
          (algo >= CUBLAS_GEMM_DEFAULT_TENSOR_OP && algo <= CUBLAS_GEMM_ALGO15_TENSOR_OP) ||
          algo == CUBLAS_GEMM_AUTOTUNE,
      "there is no such algorithm");
  return blas::scaleTypeFor(computeType, a, b, c);
}

inline void gemmBatchedEx(const Call &call, Operation transa, Operation transb, Size m, Size n,
                          Size k, const void *alpha, const void *const *a, Type aType, Size lda,
                          const void *const *b, Type bType, Size ldb, const void *beta,
                          void *const *c, Type cType, Size ldc, Size count,
                          cublasComputeType_t computeType, cublasGemmAlgo_t algo) {
  const Type scale = scaleTypeFor(computeType, aType, bType, cType, algo);
  gemmBatched(call, transa, transb, m, n, k, {alpha, scale}, {a, aType}, lda, {b, bType}, ldb,
              {beta, scale}, {c, cType}, ldc, count);
}

inline void gemmStridedBatchedEx(const Call &call, Operation transa, Operation transb, Size m,
                                 Size n, Size k, const void *alpha, const void *a, Type aType,
                                 Size lda, Size strideA, const void *b, Type bType, Size ldb,
                                 Size strideB, const void *beta, void *c, Type cType, Size ldc,
                                 Size strideC, Size count, cublasComputeType_t computeType,
                                 cublasGemmAlgo_t algo) {
  const Type scale = scaleTypeFor(computeType, aType, bType, cType, algo);
  gemmStridedBatched(call, transa, transb, m, n, k, {alpha, scale}, {a, aType}, lda, strideA,
                     {b, bType}, ldb, strideB, {beta, scale}, {c, cType}, ldc, strideC, count);
}

inline void gemmEx(const Call &call, Operation transa, Operation transb, Size m, Size n, Size k,
                   const void *alpha, const void *a, Type aType, Size lda, const void *b,
                   Type bType, Size ldb, const void *beta, void *c, Type cType, Size ldc,
                   cublasComputeType_t computeType, cublasGemmAlgo_t algo) {
  gemmStridedBatchedEx(call, transa, transb, m, n, k, alpha, a, aType, lda, 0, b, bType, ldb, 0,
                       beta, c, cType, ldc, 0, 1, computeType, algo);
}

inline void typedGemmEx(const Call &call, Operation transa, Operation transb, Size m, Size n,
                        Size k, Pointer alpha, const void *a, Type aType, Size lda, const void *b,
                        Type bType, Size ldb, Pointer beta, void *c, Type cType, Size ldc) {
  requireSupportedTypes(blas::scaleTypeFor(CUBLAS_COMPUTE_32F, aType, bType, cType) == alpha.type);
  gemm(call, transa, transb, m, n, k, alpha, Pointer(a, aType), lda, Pointer(b, bType), ldb, beta,
       Pointer(c, cType), ldc);
}

inline void gemmGroupedBatchedEx(const Call &call, const Operation *transa, const Operation *transb,
                                 Sizes m, Sizes n, Sizes k, const void *alpha, const void *const *a,
                                 Type aType, Sizes lda, const void *const *b, Type bType, Sizes ldb,
                                 const void *beta, void *const *c, Type cType, Sizes ldc,
                                 Size groups, Sizes counts, cublasComputeType_t computeType) {
  const Type scale = blas::scaleTypeFor(computeType, aType, bType, cType);
  gemmGroupedBatched(call, transa, transb, m, n, k, {alpha, scale}, {a, aType}, lda, {b, bType},
                     ldb, {beta, scale}, {c, cType}, ldc, groups, counts);
}

inline void rankKEx(const Call &call, Symmetry symmetry, Fill fill, Operation operation, Size n,
                    Size k, Pointer alpha, const void *a, Type aType, Size lda, Pointer beta,
                    void *c, Type cType, Size ldc) {
  requireSupportedTypes(blas::scaleTypeFor(CUBLAS_COMPUTE_32F, aType, aType, cType) == CUDA_C_32F);
  rankK(call, symmetry, fill, operation, n, k, alpha, {a, aType}, lda, beta, {c, cType}, ldc);
}
constexpr auto syrkEx = variant<rankKEx, kSymmetric>;
constexpr auto herkEx = variant<rankKEx, kHermitian>;

} // namespace cucc::cublas
