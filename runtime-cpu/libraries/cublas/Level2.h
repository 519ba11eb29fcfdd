// Matrix-vector routines. The routines for general matrices run in parallel. Each routine for
// triangular or banded matrices is a single call of OpenBLAS.
#pragma once

#include "runtime-cpu/libraries/blas/OpenBlas.h"
#include "runtime-cpu/libraries/blas/Product.h"
#include "runtime-cpu/libraries/cublas/Operands.h"

namespace cucc::cublas {

template <class T> T valueOf(T value) { return value; }
inline Number valueOf(const Scalar &scalar) { return scalar; }
inline const Matrix &valueOf(const Use &use) {
  use.operand.declare(use.access);
  return use.operand.shape;
}

template <class T> void checkNotNull(const T &) {}
inline void checkNotNull(const Use &use) { use.checkNotNull(); }

/// Submits one call of OpenBLAS. Each of `values` is a letter, a size, a Scalar or a Use.
template <class... Values>
void forward(const Call &call, Routine routine, Type type, const Values &...values) {
  (checkNotNull(values), ...);
  call.submitWork([=] {
    Size info; // tpttr and trttp, from LAPACK, need this. BLAS ignores the extra argument.
    invoke(routine, type, valueOf(values)..., &info);
  });
}

inline Matrix band(Pointer a, Size below, Size above, Size n, Size lda) {
  return matrix(a, size(below) + size(above) + 1, n, lda);
}

inline void gemvBatched(const Call &call, Operation operation, Size m, Size n, Pointer alpha,
                        BatchPointer a, Size lda, BatchPointer x, Size incx, Pointer beta,
                        BatchPointer y, Size incy, Size count) {
  // Unlike the other routines, gemv on a GPU takes negative sizes as zero, and accepts any
  // increment.
  requireValid(lda >= std::max<Size>(m, 1), "a leading dimension is too small");
  if (m <= 0 || n <= 0)
    return;
  if (operation != CUBLAS_OP_N)
    std::swap(m, n);
  const Scalar weight = call.scalar(alpha);
  call.submit(
      [weight, betaValue = call.scalar(beta)](const Batch &as, const Batch &xs, const Batch &ys) {
        multiply(weight, as, xs, betaValue, ys, workTypeOf(ys.shape.type()));
      },
      in(a.of(matrix(operation, a.start, m, n, lda), count), weight),
      in(x.of(anyVector(x.start, n, incx), count), weight),
      out(y.of(anyVector(y.start, m, incy), count)));
}
constexpr auto gemv = batchOfOne<gemvBatched>;

inline void gemvStridedBatched(const Call &call, Operation operation, Size m, Size n, Pointer alpha,
                               Pointer a, Size lda, Size strideA, Pointer x, Size incx,
                               Size strideX, Pointer beta, Pointer y, Size incy, Size strideY,
                               Size count) {
  gemvBatched(call, operation, m, n, alpha, {a, strideA}, lda, {x, strideX}, incx, beta,
              {y, strideY}, incy, count);
}

inline void gbmv(const Call &call, Operation operation, Size m, Size n, Size kl, Size ku,
                 Pointer alpha, Pointer a, Size lda, Pointer x, Size incx, Pointer beta, Pointer y,
                 Size incy) {
  const bool isPlain = operation == CUBLAS_OP_N;
  forward(call, Routine::gbmv, a.type, letter(operation), m, n, kl, ku, call.scalar(alpha),
          in(band(a, kl, ku, std::min(n, m + ku), lda)), lda, in(vector(x, isPlain ? n : m, incx)),
          incx, call.scalar(beta), out(vector(y, isPlain ? m : n, incy)), incy);
}

inline void symmetricTimesVector(const Call &call, Routine routine, Fill fill, Size n,
                                 Pointer alpha, Pointer a, Size lda, Pointer x, Size incx,
                                 Pointer beta, Pointer y, Size incy) {
  forward(call, routine, x.type, letter(fill), n, call.scalar(alpha), in(matrix(a, n, n, lda)), lda,
          in(vector(x, n, incx)), incx, call.scalar(beta), out(vector(y, n, incy)), incy);
}
constexpr auto symv = variant<symmetricTimesVector, Routine::symv>;
constexpr auto hemv = variant<symmetricTimesVector, Routine::hemv>;

inline void hbmv(const Call &call, Fill fill, Size n, Size k, Pointer alpha, Pointer a, Size lda,
                 Pointer x, Size incx, Pointer beta, Pointer y, Size incy) {
  forward(call, Routine::hbmv, x.type, letter(fill), n, k, call.scalar(alpha),
          in(band(a, 0, k, n, lda)), lda, in(vector(x, n, incx)), incx, call.scalar(beta),
          out(vector(y, n, incy)), incy);
}

inline void hpmv(const Call &call, Fill fill, Size n, Pointer alpha, Pointer a, Pointer x,
                 Size incx, Pointer beta, Pointer y, Size incy) {
  forward(call, Routine::hpmv, x.type, letter(fill), n, call.scalar(alpha),
          in(packedTriangle(a, n)), in(vector(x, n, incx)), incx, call.scalar(beta),
          out(vector(y, n, incy)), incy);
}

inline void onTriangle(const Call &call, Routine routine, Fill fill, Operation operation,
                       Diagonal diagonal, Size n, Pointer a, Size lda, Pointer x, Size incx) {
  forward(call, routine, x.type, letter(fill), letter(operation), letter(diagonal), n,
          in(matrix(a, n, n, lda)), lda, out(vector(x, n, incx)), incx);
}
constexpr auto trmv = variant<onTriangle, Routine::trmv>;
constexpr auto trsv = variant<onTriangle, Routine::trsv>;

inline void onBand(const Call &call, Routine routine, Fill fill, Operation operation,
                   Diagonal diagonal, Size n, Size k, Pointer a, Size lda, Pointer x, Size incx) {
  forward(call, routine, x.type, letter(fill), letter(operation), letter(diagonal), n, k,
          in(band(a, 0, k, n, lda)), lda, out(vector(x, n, incx)), incx);
}
constexpr auto tbmv = variant<onBand, Routine::tbmv>;
constexpr auto tbsv = variant<onBand, Routine::tbsv>;

inline void onPacked(const Call &call, Routine routine, Fill fill, Operation operation,
                     Diagonal diagonal, Size n, Pointer a, Pointer x, Size incx) {
  forward(call, routine, x.type, letter(fill), letter(operation), letter(diagonal), n,
          in(packedTriangle(a, n)), out(vector(x, n, incx)), incx);
}
constexpr auto tpmv = variant<onPacked, Routine::tpmv>;
constexpr auto tpsv = variant<onPacked, Routine::tpsv>;

inline void addOuterProduct(const Call &call, Routine routine, Size m, Size n, Pointer alpha,
                            Pointer x, Size incx, Pointer y, Size incy, Pointer a, Size lda) {
  const Scalar scalar = call.scalar(alpha);
  const Matrix left = vector(x, m, incx), right = vector(y, n, incy), target = matrix(a, m, n, lda);
  call.submit(
      [=](const Batch &, const Batch &, const Batch &) {
        const Number weight = scalar;
        library::parallelFor(n, costOfStreaming(2 * m + 16, a.type), [&](Size begin, Size end) {
          invoke(routine, a.type, m, end - begin, weight, left, incx,
                 right.rowsFrom(begin, end - begin), incy, target.at(0, begin), lda);
        });
      },
      in(left), in(right), out(target));
}
constexpr auto geru = variant<addOuterProduct, Routine::geru>;
constexpr auto gerc = variant<addOuterProduct, Routine::gerc>;

inline void rank1(const Call &call, Routine routine, Fill fill, Size n, Pointer alpha, Pointer x,
                  Size incx, Pointer a, Size lda) {
  forward(call, routine, x.type, letter(fill), n, call.scalar(alpha), in(vector(x, n, incx)), incx,
          out(matrix(a, n, n, lda)), lda);
}
constexpr auto syr = variant<rank1, Routine::syr>;
constexpr auto her = variant<rank1, Routine::her>;

inline void hpr(const Call &call, Fill fill, Size n, Pointer alpha, Pointer x, Size incx,
                Pointer a) {
  forward(call, Routine::hpr, x.type, letter(fill), n, call.scalar(alpha), in(vector(x, n, incx)),
          incx, out(packedTriangle(a, n)));
}

inline void her2(const Call &call, Fill fill, Size n, Pointer alpha, Pointer x, Size incx,
                 Pointer y, Size incy, Pointer a, Size lda) {
  forward(call, Routine::her2, x.type, letter(fill), n, call.scalar(alpha), in(vector(x, n, incx)),
          incx, in(vector(y, n, incy)), incy, out(matrix(a, n, n, lda)), lda);
}

inline void hpr2(const Call &call, Fill fill, Size n, Pointer alpha, Pointer x, Size incx,
                 Pointer y, Size incy, Pointer a) {
  forward(call, Routine::hpr2, x.type, letter(fill), n, call.scalar(alpha), in(vector(x, n, incx)),
          incx, in(vector(y, n, incy)), incy, out(packedTriangle(a, n)));
}

inline void tpttr(const Call &call, Fill fill, Size n, Pointer packed, Pointer a, Size lda) {
  forward(call, Routine::tpttr, a.type, letter(fill), n, in(packedTriangle(packed, n)),
          out(matrix(a, n, n, lda)), lda);
}

inline void trttp(const Call &call, Fill fill, Size n, Pointer a, Size lda, Pointer packed) {
  forward(call, Routine::trttp, a.type, letter(fill), n, in(matrix(a, n, n, lda)), lda,
          out(packedTriangle(packed, n)));
}

} // namespace cucc::cublas
