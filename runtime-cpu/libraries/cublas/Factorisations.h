// Batches of LU and QR factorisations, and the solutions and inverses that follow from them.
#pragma once

#include "runtime-cpu/libraries/blas/OpenBlas.h"
#include "runtime-cpu/libraries/blas/Scratch.h"
#include "runtime-cpu/libraries/cublas/Operands.h"

#include <cstring>

namespace cucc::cublas {

/// Views `count` arrays of `length` integers as one vector, which is empty if `start` is null.
inline Matrix optionalIntegers(const int *start, Size length, Size count) {
  return Matrix::dense(start, start ? length * count : 0);
}

template <class Body> void forEachMatrix(const Batch &batch, Size otherColumns, const Body &body) {
  const double rows = batch.shape.rows, columns = batch.shape.columns;
  const double cost =
      100 + 4 * costOfProducts(rows * columns * (columns + otherColumns + 64), batch.shape.type());
  library::parallelForEach(batch.isEmpty() ? 0 : batch.count, cost, body);
}

/// Computes an LU factorisation without pivoting. As on a GPU, it stops at the first zero on the
/// diagonal and returns its 1-based position. Returns 0 on success.
template <class T> int factoriseWithoutPivots(const Matrix &a) {
  for (Size step = 0; step < a.rows; ++step) {
    T *multipliers = a.at(0, step).as<T>();
    const T pivot = multipliers[step];
    if (pivot == T())
      return step + 1;
    const Size rest = a.rows - step - 1;
    for (Size row = step + 1; row < a.rows; ++row)
      multipliers[row] /= pivot;
    invoke(Routine::geru, a.type(), rest, rest, Number(-1), a.at(step + 1, step), Size(1),
           a.at(step, step + 1), a.columnStride, a.at(step + 1, step + 1), a.columnStride);
  }
  return 0;
}

inline int factorise(const Matrix &a, int *pivots) {
  if (!pivots)
    return withWorkType(a.type(), [&]<class T>(T) { return factoriseWithoutPivots<T>(a); });
  const Scratch scratch;
  Size *widePivots = reinterpret_cast<Size *>(scratch.bytes), info = 0;
  invoke(Routine::getrf, a.type(), a.rows, a.rows, a, a.columnStride, widePivots, &info);
  std::copy_n(widePivots, a.rows, pivots);
  return info;
}

inline int firstZeroOnDiagonal(const Matrix &a) {
  for (Size i = 0; i < a.columns; ++i)
    if (load(a.at(i, i)) == 0.0)
      return i + 1;
  return 0;
}

inline void solveTriangle(char fill, char operation, const Matrix &a, const Matrix &b) {
  invoke(Routine::trsm, a.type(), 'L', fill, operation, fill == 'L' ? 'U' : 'N', a.columns,
         b.columns, Number(1), a, a.columnStride, b, b.columnStride);
}

inline void exchangeRows(const Matrix &b, const int *pivots, bool backwards) {
  withWorkType(b.type(), [&]<class T>(T) {
    for (Size column = 0; pivots && column < b.columns; ++column)
      for (Size i = 0; i < b.rows; ++i) {
        const Size row = backwards ? b.rows - 1 - i : i;
        T *elements = b.at(0, column).as<T>();
        std::swap(elements[row], elements[pivots[row] - 1]);
      }
  });
}

inline void solve(char operation, const Matrix &lu, const int *pivots, const Matrix &b) {
  const bool isPlain = operation == 'N';
  if (isPlain)
    exchangeRows(b, pivots, false);
  solveTriangle(isPlain ? 'L' : 'U', operation, lu, b);
  solveTriangle(isPlain ? 'U' : 'L', operation, lu, b);
  if (!isPlain)
    exchangeRows(b, pivots, true);
}

inline int invert(const Matrix &lu, const int *pivots, const Matrix &inverse) {
  for (Size column = 0; column < lu.rows; ++column) {
    memset(inverse.at(0, column).address, 0, lu.rows * sizeOf(lu.type()));
    store(inverse.at(column, column), 1);
  }
  solve('N', lu, pivots, inverse);
  return firstZeroOnDiagonal(lu);
}

inline void factoriseQr(const Matrix &a, Pointer tau) {
  const Scratch work;
  Size info;
  invoke(Routine::geqr2, a.type(), a.rows, a.columns, a, a.columnStride, tau, work.bytes, &info);
}

/// A precondition on one argument. `position` is the number by which NVIDIA's library reports that
/// argument in `info`.
struct Rule {
  int position;
  bool holds;
  const char *reason;
};

inline Rule notNegative(int position, Size size) {
  return {position, size >= 0, "a size is negative"};
}
inline Rule coversRows(int position, Size leadingDimension, Size rows) {
  return {position, leadingDimension >= std::max<Size>(rows, 1),
          "a leading dimension is too small"};
}

/// Refuses the call at the first rule that is broken, and sets `*info` to minus that rule's
/// position.
inline void checkArguments(int *info, std::initializer_list<Rule> rules) {
  for (const Rule &rule : rules) {
    deref(info) = rule.holds ? 0 : -rule.position;
    requireValid(rule.holds, rule.reason);
  }
}

inline void getrfBatched(const Call &call, Size n, BatchPointer a, Size lda, int *pivots,
                         int *infos, Size count) {
  call.submit(
      [=](const Batch &as, const Batch &, const Batch &) {
        forEachMatrix(as, 0, [&](Size i) {
          const int info = factorise(as[i], pivots ? pivots + i * n : nullptr);
          if (infos)
            infos[i] = info;
        });
      },
      out(a.matrices(n, n, lda, count)), out(optionalIntegers(pivots, n, count)),
      out(optionalIntegers(infos, 1, count)));
}

inline void getrsBatched(const Call &call, Operation operation, Size n, Size nrhs, BatchPointer a,
                         Size lda, const int *pivots, BatchPointer b, Size ldb, int *info,
                         Size count) {
  checkArguments(info, {{1, unsigned(operation) <= CUBLAS_OP_C, "an option has no such value"},
                        notNegative(2, n),
                        notNegative(3, nrhs),
                        coversRows(5, lda, n),
                        coversRows(8, ldb, n),
                        notNegative(10, count)});
  call.submit(
      [=](const Batch &as, const Batch &, const Batch &bs) {
        forEachMatrix(as, nrhs, [&](Size i) {
          solve(letter(operation), as[i], pivots ? pivots + i * n : nullptr, bs[i]);
        });
      },
      in(a.matrices(n, n, lda, count)), in(optionalIntegers(pivots, n, count)),
      out(b.matrices(n, nrhs, ldb, count)));
}

inline void getriBatched(const Call &call, Size n, BatchPointer a, Size lda, const int *pivots,
                         BatchPointer c, Size ldc, int *infos, Size count) {
  call.submit(
      [=](const Batch &as, const Batch &, const Batch &cs, const Batch &) {
        forEachMatrix(as, n, [&](Size i) {
          infos[i] = invert(as[i], pivots ? pivots + i * n : nullptr, cs[i]);
        });
      },
      in(a.matrices(n, n, lda, count)), in(optionalIntegers(pivots, n, count)),
      out(c.matrices(n, n, ldc, count)), out(Matrix::dense(infos, count)));
}

inline void matinvBatched(const Call &call, Size n, BatchPointer a, Size lda, BatchPointer c,
                          Size ldc, int *infos, Size count) {
  constexpr Size kMaxRows = 32;
  requireValid(n <= kMaxRows, "the matrices have more than 32 rows");
  call.submit(
      [=](const Batch &as, const Batch &cs, const Batch &) {
        forEachMatrix(as, n, [&](Size i) {
          alignas(64) char room[kMaxRows * kMaxRows * sizeof(Number)];
          int pivots[kMaxRows];
          const Matrix lu = Matrix::dense({room, as.shape.type()}, n, n);
          copy(as[i], lu);
          factorise(lu, pivots);
          infos[i] = invert(lu, pivots, cs[i]);
        });
      },
      in(a.matrices(n, n, lda, count)), out(c.matrices(n, n, ldc, count)),
      out(Matrix::dense(infos, count)));
}

inline void geqrfBatched(const Call &call, Size m, Size n, BatchPointer a, Size lda,
                         BatchPointer tau, int *info, Size count) {
  checkArguments(
      info, {notNegative(1, m), notNegative(2, n), coversRows(4, lda, m), notNegative(7, count)});
  call.submit(
      [](const Batch &as, const Batch &taus) {
        forEachMatrix(as, 0, [&](Size i) { factoriseQr(as[i], taus[i].origin); });
      },
      out(a.matrices(m, n, lda, count)),
      out(tau.of(Matrix::dense(tau.start, std::min(m, n)), count)));
}

inline void gelsBatched(const Call &call, Operation operation, Size m, Size n, Size nrhs,
                        BatchPointer a, Size lda, BatchPointer c, Size ldc, int *info, int *infos,
                        Size count) {
  checkArguments(info, {notNegative(1, m), notNegative(2, nrhs), notNegative(3, n),
                        coversRows(5, lda, m), coversRows(7, ldc, m), notNegative(8, count)});
  requireSupported(operation == CUBLAS_OP_N && (m >= n || m == 0),
                   "the systems must be overdetermined, and not transposed");
  call.submit(
      [=](const Batch &as, const Batch &cs, const Batch &) {
        const Type type = as.shape.type();
        forEachMatrix(as, nrhs, [&](Size i) {
          const Scratch scratch;
          const Pointer tau(scratch.bytes, type);
          Size ignored;
          factoriseQr(as[i], tau);
          invoke(Routine::unm2r, type, 'L', isComplex(type) ? 'C' : 'T', m, nrhs, n, as[i], lda,
                 tau, cs[i], ldc, tau + n, &ignored);
          solveTriangle('U', 'N', as[i], cs[i]);
          if (infos)
            infos[i] = firstZeroOnDiagonal(as[i]);
        });
      },
      out(a.matrices(m, n, lda, count)), out(c.matrices(m, nrhs, ldc, count)),
      out(optionalIntegers(infos, 1, count)));
}

} // namespace cucc::cublas
