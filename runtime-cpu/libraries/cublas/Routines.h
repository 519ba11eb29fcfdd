// The implementations that cucc/libraries/blas_routines.h names. Each serves all types, which its
// pointers carry, and both widths of integer.
#pragma once

#include "runtime-cpu/libraries/cublas/Operands.h"

namespace cucc::cublas {

/// Where the position of an extreme goes.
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
using Dot = void(const Call &, Size n, Pointer x, Size incx, Pointer y, Size incy, Pointer result);
Dot dotu, dotc;
using Norm = void(const Call &, Size n, Pointer x, Size incx, Pointer result);
Norm nrm2, asum;
using Extreme = void(const Call &, Size n, Pointer x, Size incx, Index result);
Extreme amax, amin;

// Level2.cpp
void gemv(const Call &, Operation, Size m, Size n, Pointer alpha, Pointer a, Size lda, Pointer x,
          Size incx, Pointer beta, Pointer y, Size incy);
void gemvBatched(const Call &, Operation, Size m, Size n, Pointer alpha, Places a, Size lda,
                 Places x, Size incx, Pointer beta, Places y, Size incy, Size count);
void gemvStridedBatched(const Call &, Operation, Size m, Size n, Pointer alpha, Pointer a, Size lda,
                        Size strideA, Pointer x, Size incx, Size strideX, Pointer beta, Pointer y,
                        Size incy, Size strideY, Size count);
void gbmv(const Call &, Operation, Size m, Size n, Size kl, Size ku, Pointer alpha, Pointer a,
          Size lda, Pointer x, Size incx, Pointer beta, Pointer y, Size incy);
using SymmetricTimesVector = void(const Call &, Fill, Size n, Pointer alpha, Pointer a, Size lda,
                                  Pointer x, Size incx, Pointer beta, Pointer y, Size incy);
SymmetricTimesVector symv, hemv;
void hbmv(const Call &, Fill, Size n, Size k, Pointer alpha, Pointer a, Size lda, Pointer x,
          Size incx, Pointer beta, Pointer y, Size incy);
void hpmv(const Call &, Fill, Size n, Pointer alpha, Pointer a, Pointer x, Size incx, Pointer beta,
          Pointer y, Size incy);
using OnTriangle = void(const Call &, Fill, Operation, Diagonal, Size n, Pointer a, Size lda,
                        Pointer x, Size incx);
OnTriangle trmv, trsv;
using OnBand = void(const Call &, Fill, Operation, Diagonal, Size n, Size k, Pointer a, Size lda,
                    Pointer x, Size incx);
OnBand tbmv, tbsv;
using OnPacked = void(const Call &, Fill, Operation, Diagonal, Size n, Pointer a, Pointer x,
                      Size incx);
OnPacked tpmv, tpsv;
using OuterProduct = void(const Call &, Size m, Size n, Pointer alpha, Pointer x, Size incx,
                          Pointer y, Size incy, Pointer a, Size lda);
OuterProduct geru, gerc;
using Rank1 = void(const Call &, Fill, Size n, Pointer alpha, Pointer x, Size incx, Pointer a,
                   Size lda);
Rank1 syr, her;
using Rank2 = void(const Call &, Fill, Size n, Pointer alpha, Pointer x, Size incx, Pointer y,
                   Size incy, Pointer a, Size lda);
Rank2 her2;
void hpr(const Call &, Fill, Size n, Pointer alpha, Pointer x, Size incx, Pointer a);
void hpr2(const Call &, Fill, Size n, Pointer alpha, Pointer x, Size incx, Pointer y, Size incy,
          Pointer a);
void tpttr(const Call &, Fill, Size n, Pointer packed, Pointer a, Size lda);
void trttp(const Call &, Fill, Size n, Pointer a, Size lda, Pointer packed);

// Level3.cpp
void gemm(const Call &, Operation, Operation, Size m, Size n, Size k, Pointer alpha, Pointer a,
          Size lda, Pointer b, Size ldb, Pointer beta, Pointer c, Size ldc);
void gemmBatched(const Call &, Operation, Operation, Size m, Size n, Size k, Pointer alpha,
                 Places a, Size lda, Places b, Size ldb, Pointer beta, Places c, Size ldc,
                 Size count);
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
                        Sizes k, Pointer alpha, Places a, Sizes lda, Places b, Sizes ldb,
                        Pointer beta, Places c, Sizes ldc, Size groups, Sizes counts);
using SymmetricProduct = void(const Call &, Side, Fill, Size m, Size n, Pointer alpha, Pointer a,
                              Size lda, Pointer b, Size ldb, Pointer beta, Pointer c, Size ldc);
SymmetricProduct symm, hemm;
void trmm(const Call &, Side, Fill, Operation, Diagonal, Size m, Size n, Pointer alpha, Pointer a,
          Size lda, Pointer b, Size ldb, Pointer c, Size ldc);
using WithTriangle = void(const Call &, Side, Fill, Operation, Diagonal, Size m, Size n,
                          Pointer alpha, Pointer a, Size lda, Pointer b, Size ldb);
WithTriangle trmmInPlace, trsm;
void trsmBatched(const Call &, Side, Fill, Operation, Diagonal, Size m, Size n, Pointer alpha,
                 Places a, Size lda, Places b, Size ldb, Size count);
void geam(const Call &, Operation, Operation, Size m, Size n, Pointer alpha, Pointer a, Size lda,
          Pointer beta, Pointer b, Size ldb, Pointer c, Size ldc);
void dgmm(const Call &, Side, Size m, Size n, Pointer a, Size lda, Pointer x, Size incx, Pointer c,
          Size ldc);

// RankUpdates.cpp
Rank2 syr2;
using RankK = void(const Call &, Fill, Operation, Size n, Size k, Pointer alpha, Pointer a,
                   Size lda, Pointer beta, Pointer c, Size ldc);
RankK syrk, herk;
using RankKOfTwo = void(const Call &, Fill, Operation, Size n, Size k, Pointer alpha, Pointer a,
                        Size lda, Pointer b, Size ldb, Pointer beta, Pointer c, Size ldc);
RankKOfTwo syr2k, her2k, syrkx, herkx;

// Factorisations.cpp
void getrfBatched(const Call &, Size n, Places a, Size lda, int *pivots, int *infos, Size count);
void getrsBatched(const Call &, Operation, Size n, Size nrhs, Places a, Size lda, const int *pivots,
                  Places b, Size ldb, int *info, Size count);
void getriBatched(const Call &, Size n, Places a, Size lda, const int *pivots, Places c, Size ldc,
                  int *infos, Size count);
void matinvBatched(const Call &, Size n, Places a, Size lda, Places c, Size ldc, int *infos,
                   Size count);
void geqrfBatched(const Call &, Size m, Size n, Places a, Size lda, Places tau, int *info,
                  Size count);
void gelsBatched(const Call &, Operation, Size m, Size n, Size nrhs, Places a, Size lda, Places c,
                 Size ldc, int *info, int *infos, Size count);

} // namespace cucc::cublas
