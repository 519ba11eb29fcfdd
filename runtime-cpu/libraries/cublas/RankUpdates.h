// Routines that add products to one triangle of a symmetric or Hermitian matrix. OpenBLAS has only
// some of these routines, and cannot run them on our threads, so we build them all from general
// matrix products. The triangle is split into strips of columns. The square where a strip crosses
// the diagonal is computed in a buffer, so that the other triangle is not overwritten.
#pragma once

#include "runtime-cpu/libraries/blas/Product.h"
#include "runtime-cpu/libraries/blas/Scratch.h"
#include "runtime-cpu/libraries/cublas/Operands.h"

namespace cucc::cublas {

enum Symmetry : bool { kSymmetric, kHermitian };
enum Terms : bool { kOneTerm, kTwoTerms };

/// c = alpha * a * b' + beta * c, where ' is the transpose, or the conjugate transpose if c is
/// Hermitian. With two terms, (alpha * a * b')' is added too.
struct RankUpdate {
  /// Computes the block of the result that starts at `row` and `column` into `target`, whose old
  /// contents are scaled by `beta`.
  void compute(Size row, Size column, Number beta, const Matrix &target) const {
    const auto addTerm = [&](Number weight, const Matrix &left, const Matrix &right, Number scale) {
      multiply({weight, left.rowsFrom(row, target.rows),
                right.rowsFrom(column, target.columns).transposed().conjugated(symmetry), scale,
                target, target});
    };
    addTerm(alpha, a, b, beta);
    if (terms == kTwoTerms)
      addTerm(symmetry == kHermitian ? std::conj(alpha) : alpha, b, a, 1);
  }

  void runStrip(Size first, Size width) const {
    const Size start = isLower ? first + width : 0;
    compute(start, first, beta, c.block(start, first, isLower ? c.rows : first, width));
    const Scratch scratch;
    const Matrix square = Matrix::dense({scratch.bytes, c.type()}, width, width);
    compute(first, first, 0, square);
    for (Size column = 0; column < width; ++column) {
      const Size row = isLower ? column : 0, height = isLower ? width - column : column + 1;
      const Matrix target = c.block(first + row, first + column, height, 1);
      add({1, square.block(row, column, height, 1)}, {beta, target}, target, c.type());
      if (const Pointer diagonal = c.at(first + column, first + column); symmetry == kHermitian)
        store(diagonal, load(diagonal).real());
    }
  }

  void run() const {
    const Size n = c.rows, width = std::clamp<Size>(divideUp(n, 128) * 16, 32, 192),
               strips = divideUp(n, width);
    const double costOfStrip = costOfProducts(double(n) / 2 * width * (a.columns + 16), c.type());
    library::parallelForEach(strips, costOfStrip, [&](Size index) {
      // Long and short strips alternate, so that each thread's range of indices costs about the
      // same.
      const Size first = (index % 2 ? strips - 1 - index / 2 : index / 2) * width;
      runStrip(first, std::min(width, n - first));
    });
  }

  Symmetry symmetry;
  Terms terms;
  bool isLower;
  Number alpha, beta;
  Matrix a, b, c;
};

inline void submitUpdate(const Call &call, Symmetry symmetry, Terms terms, Fill fill, Scalar alpha,
                         const Matrix &a, const Matrix &b, Scalar beta, const Matrix &c) {
  call.submit(
      [=, isLower = letter(fill) == 'L'](const Batch &, const Batch &, const Batch &) {
        RankUpdate{symmetry, terms, isLower, alpha, beta, a, b, c}.run();
      },
      in(a, alpha), in(b, alpha), out(c));
}

inline void rankKOfTwo(const Call &call, Symmetry symmetry, Terms terms, Fill fill,
                       Operation operation, Size n, Size k, Pointer alpha, Pointer a, Size lda,
                       Pointer b, Size ldb, Pointer beta, Pointer c, Size ldc) {
  if (letter(operation) != 'N')
    operation = symmetry == kHermitian ? CUBLAS_OP_C : CUBLAS_OP_T;
  submitUpdate(call, symmetry, terms, fill, call.scalar(alpha), matrix(operation, a, n, k, lda),
               matrix(operation, b, n, k, ldb), call.scalar(beta), matrix(c, n, n, ldc));
}
constexpr auto syrkx = variant<rankKOfTwo, kSymmetric, kOneTerm>;
constexpr auto herkx = variant<rankKOfTwo, kHermitian, kOneTerm>;
constexpr auto syr2k = variant<rankKOfTwo, kSymmetric, kTwoTerms>;
constexpr auto her2k = variant<rankKOfTwo, kHermitian, kTwoTerms>;

inline void rankK(const Call &call, Symmetry symmetry, Fill fill, Operation operation, Size n,
                  Size k, Pointer alpha, Pointer a, Size lda, Pointer beta, Pointer c, Size ldc) {
  rankKOfTwo(call, symmetry, kOneTerm, fill, operation, n, k, alpha, a, lda, a, lda, beta, c, ldc);
}
constexpr auto syrk = variant<rankK, kSymmetric>;
constexpr auto herk = variant<rankK, kHermitian>;

inline void syr2(const Call &call, Fill fill, Size n, Pointer alpha, Pointer x, Size incx,
                 Pointer y, Size incy, Pointer a, Size lda) {
  submitUpdate(call, kSymmetric, kTwoTerms, fill, call.scalar(alpha), vector(x, n, incx),
               vector(y, n, incy), Scalar(1), matrix(a, n, n, lda));
}

} // namespace cucc::cublas
