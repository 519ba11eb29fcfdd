// Routines that add products to one triangle of a symmetric or Hermitian matrix. BLAS has only some
// of them, and cannot share them among our threads, so all are made of general products: the
// triangle is cut into strips, and the square where a strip meets the diagonal is computed in a
// buffer.
#include "runtime-cpu/libraries/blas/Product.h"
#include "runtime-cpu/libraries/blas/Scratch.h"
#include "runtime-cpu/libraries/cublas/Routines.h"

namespace cucc::cublas {
namespace {

/// c = alpha * a * b' + beta * c, where ' is the transpose, or the conjugate transpose if c is
/// Hermitian. With two terms, (alpha * a * b')' is added too.
struct Update {
  /// Sets `target` to the block of the result that starts at that row and column.
  void compute(Size row, Size column, Number kept, const Matrix &target) const {
    const auto addTerm = [&](Number weight, const Matrix &left, const Matrix &right, Number scale) {
      multiply({weight, left.rowsFrom(row, target.rows),
                right.rowsFrom(column, target.columns).transposed().conjugated(symmetry), scale,
                target, target});
    };
    addTerm(alpha, a, b, kept);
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
    library::parallelFor(strips, costOfStrip, [&](Size begin, Size end) {
      for (Size index = begin; index < end; ++index) {
        // Long and short strips alternate, so that every range costs about the same.
        const Size first = (index % 2 ? strips - 1 - index / 2 : index / 2) * width;
        runStrip(first, std::min(width, n - first));
      }
    });
  }

  Symmetry symmetry;
  Terms terms;
  bool isLower;
  Number alpha, beta;
  Matrix a, b, c;
};

void submit(const Call &call, Symmetry symmetry, Terms terms, Fill fill, Scalar alpha,
            const Matrix &a, const Matrix &b, Scalar beta, const Matrix &c) {
  call.submit(
      [=, isLower = letter(fill) == 'L'](const Batch &, const Batch &, const Batch &) {
        Update{symmetry, terms, isLower, alpha, beta, a, b, c}.run();
      },
      in(a, alpha), in(b, alpha), out(c));
}

} // namespace

void rankKOfTwo(const Call &call, Symmetry symmetry, Terms terms, Fill fill, Operation operation,
                Size n, Size k, Pointer alpha, Pointer a, Size lda, Pointer b, Size ldb,
                Pointer beta, Pointer c, Size ldc) {
  if (letter(operation) != 'N')
    operation = symmetry == kHermitian ? CUBLAS_OP_C : CUBLAS_OP_T;
  submit(call, symmetry, terms, fill, call.scalar(alpha), matrix(operation, a, n, k, lda),
         matrix(operation, b, n, k, ldb), call.scalar(beta), matrix(c, n, n, ldc));
}

void rankK(const Call &call, Symmetry symmetry, Fill fill, Operation operation, Size n, Size k,
           Pointer alpha, Pointer a, Size lda, Pointer beta, Pointer c, Size ldc) {
  rankKOfTwo(call, symmetry, kOneTerm, fill, operation, n, k, alpha, a, lda, a, lda, beta, c, ldc);
}

void syr2(const Call &call, Fill fill, Size n, Pointer alpha, Pointer x, Size incx, Pointer y,
          Size incy, Pointer a, Size lda) {
  submit(call, kSymmetric, kTwoTerms, fill, call.scalar(alpha), vector(x, n, incx),
         vector(y, n, incy), Scalar(1), matrix(a, n, n, lda));
}

} // namespace cucc::cublas
