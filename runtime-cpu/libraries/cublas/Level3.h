// Routines whose result is a general matrix.
#pragma once

#include "runtime-cpu/libraries/blas/OpenBlas.h"
#include "runtime-cpu/libraries/blas/Product.h"
#include "runtime-cpu/libraries/cublas/Operands.h"

#include <vector>

namespace cucc::cublas {

/// The checked arguments of one batch of gemm.
struct Products {
  Products(const Call &call, Operation transa, Operation transb, Size m, Size n, Size k,
           Pointer alpha, BatchPointer a, Size lda, BatchPointer b, Size ldb, Pointer beta,
           BatchPointer c, Size ldc, Size count)
      : alpha(call.scalar(alpha)), beta(call.scalar(beta)), workType(workTypeForScale(alpha.type)),
        a(in(a.of(matrix(transa, a.start, m, k, lda), count), this->alpha)),
        b(in(b.of(matrix(transb, b.start, k, n, ldb), count), this->alpha)),
        c(out(c.matrices(m, n, ldc, count))) {
    if (workType == CUDA_R_32I)
      requireSupported(((lda | ldb) & 3) == 0 &&
                           ((uintptr_t(a.start.address) | uintptr_t(b.start.address)) & 3) == 0,
                       "columns of 8-bit integers must be aligned to 4 bytes");
  }

  void submit(const Call &call) const {
    if (!c.operand.isEmpty())
      call.submit([alpha = alpha, beta = beta, workType = workType](
                      const Batch &as, const Batch &bs,
                      const Batch &cs) { multiply(alpha, as, bs, beta, cs, workType); },
                  a, b, c);
  }

  Scalar alpha, beta;
  Type workType;
  Use a, b, c;
};

/// Returns a view of `a` as the square matrix that multiplies an m-by-n matrix from `side`.
inline Matrix square(Side side, Pointer a, Size m, Size n, Size lda) {
  const Size order = letter(side) == 'L' ? m : n;
  return matrix(a, order, order, lda);
}

inline double costWithSquare(Side side, const Matrix &other) {
  const double order = side == CUBLAS_SIDE_LEFT ? other.rows : other.columns;
  return 100 + costOfProducts(order * other.rows * other.columns, other.type()) +
         costOfStreaming(order * order, other.type());
}

/// Splits `whole` into independent panels, at most one for each thread: by columns if it is
/// multiplied by a square matrix on the left, and by rows if on the right. Calls `body(panelOf)`
/// for each panel, where `panelOf` extracts that panel from any matrix with the shape of `whole`.
template <class Body> void forEachPanel(Side side, const Matrix &whole, const Body &body) {
  if (whole.isEmpty())
    return;
  const bool byColumns = side == CUBLAS_SIDE_LEFT;
  const double cost = costWithSquare(side, whole);
  const Size length = byColumns ? whole.columns : whole.rows;
  const Size each = divideUp(length, 16 * Size(library::threadsFor(cost))) * 16,
             panels = divideUp(length, each);
  library::parallelForEach(panels, cost / panels, [&](Size panel) {
    body([&](const Matrix &matrix) {
      return byColumns ? matrix.columnsFrom(panel * each, each)
                       : matrix.rowsFrom(panel * each, each);
    });
  });
}

/// Copies each matrix of `b` to `c`, unless they are the same, and then multiplies or solves in
/// place.
inline void withTriangle(Routine routine, const Call &call, Side side, Fill fill,
                         Operation operation, Diagonal diagonal, Scalar alpha, const Batch &a,
                         const Batch &b, const Batch &c) {
  const std::array letters{letter(side), letter(fill), letter(operation), letter(diagonal)};
  if (c.isEmpty())
    return;
  call.submit(
      [=](const Batch &, const Batch &, const Batch &) {
        const Number weight = alpha;
        forEachOf(c.count, costWithSquare(side, c.shape), [&](Size i) {
          forEachPanel(side, c.shape, [&](const auto &panelOf) {
            const Matrix panel = panelOf(c[i]);
            if (b.start != c.start && weight != 0.0)
              copy(panelOf(b[i]), panel);
            invoke(routine, panel.type(), letters[0], letters[1], letters[2], letters[3],
                   panel.rows, panel.columns, weight, a[i], a.shape.columnStride, panel,
                   panel.columnStride);
          });
        });
      },
      in(a, alpha), in(b, alpha), out(c));
}

template <class T>
void scaleColumns(const Matrix &a, const Matrix &weights, const Matrix &c, Size begin, Size end) {
  const Size rows = c.rows, stride = weights.rowStride;
  for (Size column = begin; column < end; ++column) {
    const T *from = a.at(0, column).as<T>(), *by = weights.at(0, column).as<T>();
    T *to = c.at(0, column).as<T>();
    const auto scale = [&](auto weightOf) {
#pragma omp simd
      for (Size row = 0; row < rows; ++row)
        to[row] = from[row] * weightOf(row);
    };
    if (stride == 0)
      scale([weight = *by](Size) { return weight; });
    else if (stride == 1)
      scale([&](Size row) { return by[row]; });
    else
      scale([&](Size row) { return by[row * stride]; });
  }
}

inline void gemmBatched(const Call &call, Operation transa, Operation transb, Size m, Size n,
                        Size k, Pointer alpha, BatchPointer a, Size lda, BatchPointer b, Size ldb,
                        Pointer beta, BatchPointer c, Size ldc, Size count) {
  Products(call, transa, transb, m, n, k, alpha, a, lda, b, ldb, beta, c, ldc, count).submit(call);
}
constexpr auto gemm = batchOfOne<gemmBatched>;

inline void gemmStridedBatched(const Call &call, Operation transa, Operation transb, Size m, Size n,
                               Size k, Pointer alpha, Pointer a, Size lda, Size strideA, Pointer b,
                               Size ldb, Size strideB, Pointer beta, Pointer c, Size ldc,
                               Size strideC, Size count) {
  gemmBatched(call, transa, transb, m, n, k, alpha, {a, strideA}, lda, {b, strideB}, ldb, beta,
              {c, strideC}, ldc, count);
}

/// An array of 32-bit or 64-bit sizes.
struct Sizes {
  Sizes(const int *narrow) : narrow(narrow) {}
  Sizes(const int64_t *wide) : wide(wide) {}
  Size operator[](Size index) const { return narrow ? narrow[index] : (&deref(wide))[index]; }

  const int *narrow = nullptr;
  const int64_t *wide = nullptr;
};

inline void gemmGroupedBatched(const Call &call, const Operation *transa, const Operation *transb,
                               Sizes m, Sizes n, Sizes k, Pointer alpha, BatchPointer a, Sizes lda,
                               BatchPointer b, Sizes ldb, Pointer beta, BatchPointer c, Sizes ldc,
                               Size groups, Sizes counts) {
  requireSupported(!call.hasScalarsOnDevice, "the scalars of groups must be on the host");
  // Nothing is submitted until every group has been checked.
  std::vector<Products> all;
  all.reserve(size(groups));
  for (Size i = 0; i < groups; ++i) {
    all.emplace_back(call, (&deref(transa))[i], (&deref(transb))[i], m[i], n[i], k[i], alpha + i, a,
                     lda[i], b, ldb[i], beta + i, c, ldc[i], counts[i]);
    for (const Use &use : {all[i].a, all[i].b, all[i].c})
      use.checkNotNull();
    for (BatchPointer *batch : {&a, &b, &c})
      batch->start.address += counts[i] * sizeof(void *);
  }
  for (const Products &group : all)
    group.submit(call);
}

inline void symmetricProduct(const Call &call, Routine routine, Side side, Fill fill, Size m,
                             Size n, Pointer alpha, Pointer a, Size lda, Pointer b, Size ldb,
                             Pointer beta, Pointer c, Size ldc) {
  call.submit(
      [=, uplo = letter(fill), weight = call.scalar(alpha),
       betaValue = call.scalar(beta)](const Batch &, const Batch &bs, const Batch &cs) {
        forEachPanel(side, cs.shape, [&](const auto &panelOf) {
          const Matrix panel = panelOf(cs.shape);
          invoke(routine, a.type, letter(side), uplo, panel.rows, panel.columns, Number(weight), a,
                 lda, panelOf(bs.shape), ldb, Number(betaValue), panel, ldc);
        });
      },
      in(square(side, a, m, n, lda)), in(matrix(b, m, n, ldb)), out(matrix(c, m, n, ldc)));
}
constexpr auto symm = variant<symmetricProduct, Routine::symm>;
constexpr auto hemm = variant<symmetricProduct, Routine::hemm>;

inline void trmm(const Call &call, Side side, Fill fill, Operation operation, Diagonal diagonal,
                 Size m, Size n, Pointer alpha, Pointer a, Size lda, Pointer b, Size ldb, Pointer c,
                 Size ldc) {
  withTriangle(Routine::trmm, call, side, fill, operation, diagonal, call.scalar(alpha),
               square(side, a, m, n, lda), matrix(b, m, n, ldb), matrix(c, m, n, ldc));
}

inline void trmmInPlace(const Call &call, Side side, Fill fill, Operation operation,
                        Diagonal diagonal, Size m, Size n, Pointer alpha, Pointer a, Size lda,
                        Pointer b, Size ldb) {
  trmm(call, side, fill, operation, diagonal, m, n, alpha, a, lda, b, ldb, b, ldb);
}

inline void trsmBatched(const Call &call, Side side, Fill fill, Operation operation,
                        Diagonal diagonal, Size m, Size n, Pointer alpha, BatchPointer a, Size lda,
                        BatchPointer b, Size ldb, Size count) {
  const Batch solutions = b.matrices(m, n, ldb, count);
  withTriangle(Routine::trsm, call, side, fill, operation, diagonal, call.scalar(alpha),
               a.of(square(side, a.start, m, n, lda), count), solutions, solutions);
}
constexpr auto trsm = batchOfOne<trsmBatched>;

inline void geam(const Call &call, Operation transa, Operation transb, Size m, Size n,
                 Pointer alpha, Pointer a, Size lda, Pointer beta, Pointer b, Size ldb, Pointer c,
                 Size ldc) {
  requireValid((a.address != c.address || (transa == CUBLAS_OP_N && lda == ldc)) &&
                   (b.address != c.address || (transb == CUBLAS_OP_N && ldb == ldc)),
               "an operand that is also the result must have its layout");
  const Scalar first = call.scalar(alpha), second = call.scalar(beta);
  call.submit(
      [=](const Batch &as, const Batch &bs, const Batch &cs) {
        add({first, as.shape}, {second, bs.shape}, cs.shape, c.type);
      },
      in(matrix(transa, a, m, n, lda), first), in(matrix(transb, b, m, n, ldb), second),
      out(matrix(c, m, n, ldc)));
}

inline void dgmm(const Call &call, Side side, Size m, Size n, Pointer a, Size lda, Pointer x,
                 Size incx, Pointer c, Size ldc) {
  const bool scalesRows = letter(side) == 'L';
  const Matrix diagonal = anyVector(x, scalesRows ? m : n, incx);
  call.submit(
      [=](const Batch &as, const Batch &, const Batch &cs) {
        library::parallelFor(
            m ? n : 0, costOfStreaming(2 * m + 16, c.type), [&](Size begin, Size end) {
              withWorkType(c.type, [&]<class T>(T) {
                scaleColumns<T>(as.shape, scalesRows ? diagonal : diagonal.transposed(), cs.shape,
                                begin, end);
              });
            });
      },
      in(matrix(a, m, n, lda)), in(diagonal), out(matrix(c, m, n, ldc)));
}

} // namespace cucc::cublas
