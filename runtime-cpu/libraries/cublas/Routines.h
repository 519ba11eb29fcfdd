// The implementations that cucc/libraries/blas_routines.h names. Each serves all types, which its
// pointers carry, and both widths of integer.
#pragma once

#include "runtime-cpu/libraries/blas/OpenBlas.h"
#include "runtime-cpu/libraries/cublas/Operands.h"

namespace cucc::cublas {

/// One of several routines that share `kFunction`, which tells them apart by `kChoices`.
template <auto kFunction, auto... kChoices>
constexpr auto variant =
    [](const Call &call, const auto &...arguments) { kFunction(call, kChoices..., arguments...); };

/// The plain form of a batched routine, whose last parameter is the size of the batch.
template <auto kBatched>
constexpr auto batchOfOne = [](const auto &...arguments) { kBatched(arguments..., 1); };

/// Where the index that amax or amin finds is stored.
struct Index {
  Index(int *narrow) : address(narrow), bytes(sizeof(int)) {}
  Index(int64_t *wide) : address(wide), bytes(sizeof(int64_t)) {}

  void *address;
  size_t bytes;
};

// Level1.cpp
void scal(const Call &, Size n, Pointer alpha, Pointer x, Size incx);
void axpy(const Call &, Size n, Pointer alpha, Pointer x, Size incx, Pointer y, Size incy);
using Exchange = void(const Call &, Size n, Pointer x, Size incx, Pointer y, Size incy);
Exchange copyVector, swapVectors;
void rot(const Call &, Size n, Pointer x, Size incx, Pointer y, Size incy, Pointer c, Pointer s);
void rotm(const Call &, Size n, Pointer x, Size incx, Pointer y, Size incy, Pointer param);
void rotg(const Call &, Pointer a, Pointer b, Pointer c, Pointer s);
void rotmg(const Call &, Pointer d1, Pointer d2, Pointer x1, Pointer y1, Pointer param);
void dot(const Call &, Routine, Size n, Pointer x, Size incx, Pointer y, Size incy, Pointer result);
constexpr auto dotu = variant<dot, Routine::dotu>;
constexpr auto dotc = variant<dot, Routine::dotc>;
using Norm = void(const Call &, Size n, Pointer x, Size incx, Pointer result);
Norm nrm2, asum;
enum Extreme { kSmallest = -1, kLargest = 1 };
void extreme(const Call &, Extreme, Size n, Pointer x, Size incx, Index result);
constexpr auto amax = variant<extreme, kLargest>;
constexpr auto amin = variant<extreme, kSmallest>;

// Level2.cpp
void gemvBatched(const Call &, Operation, Size m, Size n, Pointer alpha, BatchPointer a, Size lda,
                 BatchPointer x, Size incx, Pointer beta, BatchPointer y, Size incy, Size count);
constexpr auto gemv = batchOfOne<gemvBatched>;
void gemvStridedBatched(const Call &, Operation, Size m, Size n, Pointer alpha, Pointer a, Size lda,
                        Size strideA, Pointer x, Size incx, Size strideX, Pointer beta, Pointer y,
                        Size incy, Size strideY, Size count);
void gbmv(const Call &, Operation, Size m, Size n, Size kl, Size ku, Pointer alpha, Pointer a,
          Size lda, Pointer x, Size incx, Pointer beta, Pointer y, Size incy);
void symmetricTimesVector(const Call &, Routine, Fill, Size n, Pointer alpha, Pointer a, Size lda,
                          Pointer x, Size incx, Pointer beta, Pointer y, Size incy);
constexpr auto symv = variant<symmetricTimesVector, Routine::symv>;
constexpr auto hemv = variant<symmetricTimesVector, Routine::hemv>;
void hbmv(const Call &, Fill, Size n, Size k, Pointer alpha, Pointer a, Size lda, Pointer x,
          Size incx, Pointer beta, Pointer y, Size incy);
void hpmv(const Call &, Fill, Size n, Pointer alpha, Pointer a, Pointer x, Size incx, Pointer beta,
          Pointer y, Size incy);
void onTriangle(const Call &, Routine, Fill, Operation, Diagonal, Size n, Pointer a, Size lda,
                Pointer x, Size incx);
constexpr auto trmv = variant<onTriangle, Routine::trmv>;
constexpr auto trsv = variant<onTriangle, Routine::trsv>;
void onBand(const Call &, Routine, Fill, Operation, Diagonal, Size n, Size k, Pointer a, Size lda,
            Pointer x, Size incx);
constexpr auto tbmv = variant<onBand, Routine::tbmv>;
constexpr auto tbsv = variant<onBand, Routine::tbsv>;
void onPacked(const Call &, Routine, Fill, Operation, Diagonal, Size n, Pointer a, Pointer x,
              Size incx);
constexpr auto tpmv = variant<onPacked, Routine::tpmv>;
constexpr auto tpsv = variant<onPacked, Routine::tpsv>;
void addOuterProduct(const Call &, Routine, Size m, Size n, Pointer alpha, Pointer x, Size incx,
                     Pointer y, Size incy, Pointer a, Size lda);
constexpr auto geru = variant<addOuterProduct, Routine::geru>;
constexpr auto gerc = variant<addOuterProduct, Routine::gerc>;
void rank1(const Call &, Routine, Fill, Size n, Pointer alpha, Pointer x, Size incx, Pointer a,
           Size lda);
constexpr auto syr = variant<rank1, Routine::syr>;
constexpr auto her = variant<rank1, Routine::her>;
using Rank2 = void(const Call &, Fill, Size n, Pointer alpha, Pointer x, Size incx, Pointer y,
                   Size incy, Pointer a, Size lda);
Rank2 her2;
void hpr(const Call &, Fill, Size n, Pointer alpha, Pointer x, Size incx, Pointer a);
void hpr2(const Call &, Fill, Size n, Pointer alpha, Pointer x, Size incx, Pointer y, Size incy,
          Pointer a);
void tpttr(const Call &, Fill, Size n, Pointer packed, Pointer a, Size lda);
void trttp(const Call &, Fill, Size n, Pointer a, Size lda, Pointer packed);

// Level3.cpp
void gemmBatched(const Call &, Operation, Operation, Size m, Size n, Size k, Pointer alpha,
                 BatchPointer a, Size lda, BatchPointer b, Size ldb, Pointer beta, BatchPointer c,
                 Size ldc, Size count);
constexpr auto gemm = batchOfOne<gemmBatched>;
void gemmStridedBatched(const Call &, Operation, Operation, Size m, Size n, Size k, Pointer alpha,
                        Pointer a, Size lda, Size strideA, Pointer b, Size ldb, Size strideB,
                        Pointer beta, Pointer c, Size ldc, Size strideC, Size count);
/// An array of sizes, of either width.
struct Sizes {
  Sizes(const int *narrow) : narrow(narrow) {}
  Sizes(const int64_t *wide) : wide(wide) {}
  Size operator[](Size index) const { return narrow ? narrow[index] : (&deref(wide))[index]; }

  const int *narrow = nullptr;
  const int64_t *wide = nullptr;
};
void gemmGroupedBatched(const Call &, const Operation *, const Operation *, Sizes m, Sizes n,
                        Sizes k, Pointer alpha, BatchPointer a, Sizes lda, BatchPointer b,
                        Sizes ldb, Pointer beta, BatchPointer c, Sizes ldc, Size groups,
                        Sizes counts);
void symmetricProduct(const Call &, Routine, Side, Fill, Size m, Size n, Pointer alpha, Pointer a,
                      Size lda, Pointer b, Size ldb, Pointer beta, Pointer c, Size ldc);
constexpr auto symm = variant<symmetricProduct, Routine::symm>;
constexpr auto hemm = variant<symmetricProduct, Routine::hemm>;
void trmm(const Call &, Side, Fill, Operation, Diagonal, Size m, Size n, Pointer alpha, Pointer a,
          Size lda, Pointer b, Size ldb, Pointer c, Size ldc);
void trmmInPlace(const Call &, Side, Fill, Operation, Diagonal, Size m, Size n, Pointer alpha,
                 Pointer a, Size lda, Pointer b, Size ldb);
void trsmBatched(const Call &, Side, Fill, Operation, Diagonal, Size m, Size n, Pointer alpha,
                 BatchPointer a, Size lda, BatchPointer b, Size ldb, Size count);
constexpr auto trsm = batchOfOne<trsmBatched>;
void geam(const Call &, Operation, Operation, Size m, Size n, Pointer alpha, Pointer a, Size lda,
          Pointer beta, Pointer b, Size ldb, Pointer c, Size ldc);
void dgmm(const Call &, Side, Size m, Size n, Pointer a, Size lda, Pointer x, Size incx, Pointer c,
          Size ldc);

// RankUpdates.cpp
Rank2 syr2;
enum Symmetry : bool { kSymmetric, kHermitian };
enum Terms : bool { kOneTerm, kTwoTerms };
void rankK(const Call &, Symmetry, Fill, Operation, Size n, Size k, Pointer alpha, Pointer a,
           Size lda, Pointer beta, Pointer c, Size ldc);
constexpr auto syrk = variant<rankK, kSymmetric>;
constexpr auto herk = variant<rankK, kHermitian>;
void rankKOfTwo(const Call &, Symmetry, Terms, Fill, Operation, Size n, Size k, Pointer alpha,
                Pointer a, Size lda, Pointer b, Size ldb, Pointer beta, Pointer c, Size ldc);
constexpr auto syrkx = variant<rankKOfTwo, kSymmetric, kOneTerm>;
constexpr auto herkx = variant<rankKOfTwo, kHermitian, kOneTerm>;
constexpr auto syr2k = variant<rankKOfTwo, kSymmetric, kTwoTerms>;
constexpr auto her2k = variant<rankKOfTwo, kHermitian, kTwoTerms>;

// Factorisations.cpp
void getrfBatched(const Call &, Size n, BatchPointer a, Size lda, int *pivots, int *infos,
                  Size count);
void getrsBatched(const Call &, Operation, Size n, Size nrhs, BatchPointer a, Size lda,
                  const int *pivots, BatchPointer b, Size ldb, int *info, Size count);
void getriBatched(const Call &, Size n, BatchPointer a, Size lda, const int *pivots, BatchPointer c,
                  Size ldc, int *infos, Size count);
void matinvBatched(const Call &, Size n, BatchPointer a, Size lda, BatchPointer c, Size ldc,
                   int *infos, Size count);
void geqrfBatched(const Call &, Size m, Size n, BatchPointer a, Size lda, BatchPointer tau,
                  int *info, Size count);
void gelsBatched(const Call &, Operation, Size m, Size n, Size nrhs, BatchPointer a, Size lda,
                 BatchPointer c, Size ldc, int *info, int *infos, Size count);

} // namespace cucc::cublas
