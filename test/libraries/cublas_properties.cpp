// Every family of cuBLAS against plain loops, over types, options, sizes, strides and increments.
// RUN: cucc -O1 -Xcompiler -fcx-limited-range -I %support %s -lcublas -o %t
// RUN: CUCC_THREADS=2 %t | FileCheck %s
// RUN: CUCC_THREADS=5 %t | FileCheck %s
// CHECK: {{[1-9][0-9][0-9][0-9]+}} checks passed
#include "matrices.h"

#include <tuple>

static cublasHandle_t handle;
constexpr cudaDataType kTypes[] = {CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F};
constexpr auto kT = CUBLAS_OP_T, kC = CUBLAS_OP_C, kN = CUBLAS_OP_N;

#define ONE_OF(s, d, c, z, ...)                                                                    \
  CALL(std::get<kType>(std::make_tuple(cublas##s, cublas##d, cublas##c, cublas##z))(handle,        \
                                                                                    __VA_ARGS__))
#define EITHER(real, complex, ...) ONE_OF(S##real, D##real, C##complex, Z##complex, __VA_ARGS__)
#define BLAS(name, ...) EITHER(name, name, __VA_ARGS__)
#define STEP(stored) stored, stored.step

struct Options {
  bool isStored(long i, long j) const { return isLower ? i >= j : i <= j; }
  /// With `width` diagonals beside the main one.
  Plain mirrored(const Plain &a, bool conjugates, int width = INT_MAX) const {
    return a.map([&](Number x, int i, int j) -> Number {
      return abs(i - j) > width     ? 0
             : i == j && conjugates ? x.real()
             : isStored(i, j)       ? x
             : conjugates           ? conj(a(j, i))
                                    : a(j, i);
    });
  }
  /// Its diagonal dominates, so that solutions are accurate.
  Plain triangular(const Plain &a, int width = INT_MAX) const {
    return a.map([&](Number x, int i, int j) -> Number {
      return i == j ? diagonal ? 1 : 2 : isStored(i, j) && abs(i - j) <= width ? x / 256.0 : 0;
    });
  }
  Stored half(cudaDataType type, const Plain &a) const {
    const int ld = a.rows + between(0, 2);
    return {type, a, [*this, ld](long i, long j) { return isStored(i, j) ? i + j * ld : -1; }, ld};
  }
  Stored band(cudaDataType type, const Plain &a, int width) const {
    const int ld = width + between(1, 3);
    return {type, a,
            [*this, ld, width](long i, long j) {
              return isStored(i, j) && abs(i - j) <= width ? (isLower ? 0 : width) + i - j + j * ld
                                                           : -1;
            },
            ld};
  }
  Stored packed(cudaDataType type, const Plain &a) const {
    return {
        type, a,
        [*this, n = a.rows](long i, long j) {
          return !isStored(i, j) ? -1 : isLower ? i + (2 * n - j - 1) * j / 2 : i + j * (j + 1) / 2;
        },
        1};
  }

  const bool isLower = between(0, 1), isLeft = between(0, 1);
  const cublasFillMode_t fill = cublasFillMode_t(!isLower);
  const cublasSideMode_t side = cublasSideMode_t(!isLeft);
  const cublasDiagType_t diagonal = cublasDiagType_t(between(0, 1));
  const cublasOperation_t operation = anyOperation(), other = anyOperation();
};

template <int kType> struct Families : Options {
  using T = std::tuple_element_t<kType, std::tuple<float, double, cuComplex, cuDoubleComplex>>;
  using Real = std::conditional_t<kType % 2, double, float>;
  static constexpr cudaDataType type = kTypes[kType], realType = kTypes[kType % 2];
  static constexpr double kLoose = kType % 2 ? 1e-10 : 1e-3;

  static Plain any(int rows, int columns = 1) { return Plain::any(type, rows, columns); }
  static Stored vector(int n) { return Stored::vector(type, any(n)); }
  static Stored matrix(int rows, int columns, cublasOperation_t operation = kN) {
    return Stored::matrix(type, any(rows, columns).after(operation));
  }

  void level1(int n) {
    const Stored x = vector(n), y = vector(n), z = Stored::vector(type, any(n), between(1, 2));
    T dot;
    EITHER(dot, dotu, n, STEP(x), STEP(y), &dot);
    expect(decoded(type, &dot, 1)[0] == (x.plain.after(kT) * y.plain)(0));
    EITHER(dot_64, dotc_64, n, STEP(x), STEP(y), &dot);
    expect(decoded(type, &dot, 1)[0] == (x.plain.after(kC) * y.plain)(0));

    const auto size = [&](int i) {
      return std::abs(z.plain(i).real()) + std::abs(z.plain(i).imag());
    };
    double sum = 0;
    int greatest = 0, least = 0, index;
    for (int i = 0; i < n; ++i) {
      sum += size(i);
      greatest = size(i) > size(greatest) ? i : greatest;
      least = size(i) < size(least) ? i : least;
    }
    Real real;
    ONE_OF(Sasum, Dasum, Scasum, Dzasum, n, STEP(z), &real);
    expect(real == sum);
    ONE_OF(Snrm2, Dnrm2, Scnrm2, Dznrm2, n, STEP(z), &real);
    expect(std::abs(real - sqrt((z.plain.after(kC) * z.plain)(0).real())) <= 1e-6 * real);
    ONE_OF(Isamax, Idamax, Icamax, Izamax, n, STEP(z), &index);
    expect(index == greatest + 1);
    int64_t wideIndex;
    ONE_OF(Isamin_64, Idamin_64, Icamin_64, Izamin_64, n, STEP(z), &wideIndex);
    expect(wideIndex == least + 1);

    BLAS(scal, n, alpha, STEP(z));
    z.holds(z.plain * alpha.value);
    BLAS(swap, n, STEP(x), STEP(y));
    x.holds(y.plain);
    BLAS(axpy, n, alpha, STEP(x), STEP(y));
    y.holds(y.plain * alpha.value + x.plain);
    BLAS(copy, n, STEP(x), STEP(z));
    z.holds(y.plain);
    const Stored u = vector(n), v = vector(n);
    BLAS(rot, n, STEP(u), STEP(v), realAlpha, beta);
    u.holds(u.plain * realAlpha.value + v.plain * beta.value);
    v.holds(v.plain * realAlpha.value + u.plain * -conj(beta.value));
  }

  /// `call(x, y)` is to add alpha * a * x to beta * y.
  template <class Call> void timesVector(const Plain &a, Call call) {
    const Stored x = vector(a.columns), y = vector(a.rows);
    call(x, y);
    y.holds(a * x.plain * alpha.value + y.plain * beta.value);
  }
#define TIMES_VECTOR(a, real, complex, ...)                                                        \
  timesVector(a, [&](const Stored &x, const Stored &y) {                                           \
    EITHER(real, complex, __VA_ARGS__, STEP(x), beta, STEP(y));                                    \
  })

  void general2(int m, int n) {
    const Stored a = matrix(m, n), x = vector(m), y = vector(n);
    TIMES_VECTOR(a.plain.after(operation), gemv, gemv, operation, m, n, alpha, STEP(a));
    EITHER(ger, geru, m, n, alpha, STEP(x), STEP(y), STEP(a));
    EITHER(ger, gerc, m, n, beta, STEP(x), STEP(y), STEP(a));
    a.holds(a.plain + x.plain * y.plain.after(kT) * alpha.value +
            x.plain * y.plain.after(kC) * beta.value);

    const int below = between(0, m - 1) % 4, above = between(0, n - 1) % 4,
              ld = below + above + between(1, 2);
    const auto inBand = [=](long i, long j) { return i - j <= below && j - i <= above; };
    const Stored banded(
        type, a.plain.map([&](Number value, int i, int j) { return inBand(i, j) ? value : 0; }),
        [=](long i, long j) { return inBand(i, j) ? above + i - j + j * ld : -1; }, ld);
    TIMES_VECTOR(banded.plain.after(operation), gbmv, gbmv, operation, m, n, below, above, alpha,
                 STEP(banded));
  }

  void symmetric2(int n) {
    const int k = between(0, n - 1) % 5;
    const Stored s = half(type, mirrored(any(n, n), false)),
                 h = half(type, mirrored(any(n, n), true));
    const Stored b = band(type, mirrored(any(n, n), true, k), k), p = packed(type, h.plain);
    TIMES_VECTOR(s.plain, symv, symv, fill, n, alpha, STEP(s));
    TIMES_VECTOR(h.plain, symv, hemv, fill, n, alpha, STEP(h));
    TIMES_VECTOR(b.plain, sbmv, hbmv, fill, n, k, alpha, STEP(b));
    TIMES_VECTOR(p.plain, spmv, hpmv, fill, n, alpha, p);

    const Stored x = vector(n), y = vector(n);
    BLAS(syr, fill, n, alpha, STEP(x), STEP(s));
    BLAS(syr2, fill, n, beta, STEP(x), STEP(y), STEP(s));
    s.holds(s.plain + x.plain * x.plain.after(kT) * alpha.value +
            withMirror(x.plain * y.plain.after(kT) * beta.value, kT));
    EITHER(syr, her, fill, n, realAlpha, STEP(x), STEP(h));
    EITHER(syr2, her2, fill, n, beta, STEP(x), STEP(y), STEP(h));
    EITHER(spr, hpr, fill, n, realAlpha, STEP(x), p);
    EITHER(spr2, hpr2, fill, n, beta, STEP(x), STEP(y), p);
    const Plain updated = h.plain + x.plain * x.plain.after(kC) * realAlpha.value +
                          withMirror(x.plain * y.plain.after(kC) * beta.value, kC);
    h.holds(updated);
    p.holds(updated);
    BLAS(tpttr, fill, n, p, STEP(s));
    s.holds(updated);
    const Stored repacked = packed(type, any(n, n));
    BLAS(trttp, fill, n, STEP(s), repacked);
    repacked.holds(updated);
  }

  static Plain withMirror(const Plain &a, cublasOperation_t mirror) { return a + a.after(mirror); }

#define THERE_AND_BACK(a, multiply, solve, ...)                                                    \
  BLAS(multiply, fill, operation, diagonal, n, __VA_ARGS__, STEP(x));                              \
  x.holds(a.plain.after(operation) * x.plain, kLoose);                                             \
  BLAS(solve, fill, operation, diagonal, n, __VA_ARGS__, STEP(x));                                 \
  x.holds(x.plain, kLoose)

  void triangular2(int n) {
    const int k = between(0, n - 1) % 5;
    const Stored a = half(type, triangular(any(n, n))), b = band(type, triangular(any(n, n), k), k),
                 p = packed(type, a.plain), x = vector(n);
    THERE_AND_BACK(a, trmv, trsv, STEP(a));
    THERE_AND_BACK(b, tbmv, tbsv, k, STEP(b));
    THERE_AND_BACK(p, tpmv, tpsv, p);
  }

  void general3(int m, int n, int k) {
    const Stored a = matrix(m, k, operation), b = matrix(k, n, other), c = matrix(m, n);
    BLAS(gemm, operation, other, m, n, k, alpha, STEP(a), STEP(b), beta, STEP(c));
    c.holds(a.plain.after(operation) * b.plain.after(other) * alpha.value + c.plain * beta.value);
    const Stored d = matrix(m, n, operation), e = matrix(m, n, other), plain = matrix(m, n),
                 x = vector(isLeft ? m : n);
    BLAS(geam, operation, other, m, n, alpha, STEP(d), beta, STEP(e), STEP(c));
    c.holds(d.plain.after(operation) * alpha.value + e.plain.after(other) * beta.value);
    BLAS(dgmm, side, m, n, STEP(plain), STEP(x), STEP(c));
    c.holds(plain.plain.map(
        [&](Number value, int i, int j) { return value * x.plain(isLeft ? i : j); }));
  }

  void square3(int m, int n) {
    const int order = isLeft ? m : n;
    const auto times = [&](const Plain &a, const Plain &b) { return isLeft ? a * b : b * a; };
    const Stored s = half(type, mirrored(any(order, order), false)),
                 h = half(type, mirrored(any(order, order), true));
    const Stored t = half(type, triangular(any(order, order))), b = matrix(m, n), c = matrix(m, n);
    BLAS(symm, side, fill, m, n, alpha, STEP(s), STEP(b), beta, STEP(c));
    EITHER(symm, hemm, side, fill, m, n, beta, STEP(h), STEP(b), one, STEP(c));
    c.holds(times(s.plain * alpha.value + h.plain * beta.value, b.plain) + c.plain * beta.value);
    BLAS(trmm, side, fill, operation, diagonal, m, n, alpha, STEP(t), STEP(b), STEP(c));
    c.holds(times(t.plain.after(operation), b.plain) * alpha.value, kLoose);
    BLAS(trsm, side, fill, operation, diagonal, m, n, beta, STEP(t), STEP(c));
    c.holds(b.plain * alpha.value * beta.value, kLoose);
  }

  void rankUpdates(int n, int k) {
    for (const cublasOperation_t mirror : {kT, kC}) {
      const cublasOperation_t given = operation == kN ? kN : mirror;
      const Stored a = matrix(n, k, given), b = matrix(n, k, given),
                   c = half(type, mirrored(any(n, n), mirror == kC));
      const Stored twice = Stored::matrix(type, a.plain * 2);
      if (mirror == kT) {
        BLAS(syrk, fill, given, n, k, realAlpha, STEP(a), beta, STEP(c));
        BLAS(syr2k, fill, given, n, k, alpha, STEP(a), STEP(b), one, STEP(c));
        BLAS(syrkx, fill, given, n, k, one, STEP(a), STEP(twice), one, STEP(c));
      } else {
        EITHER(syrk, herk, fill, given, n, k, realAlpha, STEP(a), beta, STEP(c));
        EITHER(syr2k, her2k, fill, given, n, k, alpha, STEP(a), STEP(b), one, STEP(c));
        EITHER(syrkx, herkx, fill, given, n, k, one, STEP(a), STEP(twice), one, STEP(c));
      }
      const Plain left = a.plain.after(given);
      c.holds(left * left.after(mirror) * (realAlpha.value + 2.0) +
              withMirror(left * b.plain.after(given).after(mirror) * alpha.value, mirror) +
              c.plain * (mirror == kT ? beta.value : beta.value.real()));
    }
  }

  /// The matrices of a batch stand side by side in one.
  void batches(int m, int n, int k, int count) {
    const Stored a = matrix(m, k * count), b = matrix(k, n, other), c = matrix(m, n * count),
                 y = matrix(m, count), x = vector(k);
    const auto ofBatch = [&](int index) {
      return Plain(m, k, [&](int i, int j) { return a.plain(i, index * k + j); });
    };
    std::vector<Plain> products, vectors;
    std::vector<void *> as, cs;
    for (int i = 0; i < count; ++i) {
      products.push_back(ofBatch(i) * b.plain.after(other));
      vectors.push_back(ofBatch(i) * x.plain);
      as.push_back(static_cast<T *>(a) + i * k * a.step);
      cs.push_back(static_cast<T *>(c) + i * n * c.step);
    }
    BLAS(gemmStridedBatched, kN, other, m, n, k, alpha, STEP(a), k * a.step, STEP(b), 0, beta,
         STEP(c), n * c.step, count);
    BLAS(gemmBatched_64, kN, other, m, n, k, one, Pointers(as), a.step,
         Pointers(std::vector<void *>(count, b)), b.step, one, Pointers(cs), c.step, count);
    c.holds(c.plain.map([&](Number old, int i, int j) {
      return (alpha.value + 1.0) * products[j / n](i, j % n) + beta.value * old;
    }));
    BLAS(gemvStridedBatched, kN, m, k, alpha, STEP(a), k * a.step, STEP(x), 0, beta, y, 1, y.step,
         count);
    y.holds(y.plain.map(
        [&](Number old, int i, int j) { return alpha.value * vectors[j](i) + beta.value * old; }));
  }

  void factorisations(int n, int columns) {
    const bool pivots = isLeft;
    const int shift = pivots ? between(0, n - 1) : 0;
    const Plain whole = any(n, n).map(
        [&](Number x, int i, int j) { return x + (i == (j + shift) % n ? 5.0 * n : 0); });
    const Plain identity(n, n, [](int i, int j) { return i == j; }), solution = any(n, columns);
    const Stored a = Stored::matrix(type, whole), inverse = matrix(n, n),
                 b = Stored::matrix(type, whole.after(operation) * solution);
    const Stored order = Stored::vector(CUDA_R_32I, any(n), 1),
                 infos = Stored::vector(CUDA_R_32I, any(1), 1);
    int *rows = pivots ? order : static_cast<int *>(nullptr), info = 9;
    if (n <= 32) {
      BLAS(matinvBatched, n, Pointers({a}), a.step, Pointers({inverse}), inverse.step, infos, 1);
      Stored::matrix(type, whole * inverse.read()).holds(identity, kLoose);
    }
    BLAS(getrfBatched, n, Pointers({a}), a.step, rows, infos, 1);
    expect(infos.read()(0) == 0.0);
    BLAS(getrsBatched, operation, n, columns, Pointers({a}), a.step, rows, Pointers({b}), b.step,
         &info, 1);
    b.holds(solution, kLoose);
    BLAS(getriBatched, n, Pointers({a}), a.step, rows, Pointers({inverse}), inverse.step, infos, 1);
    Stored::matrix(type, whole * inverse.read()).holds(identity, kLoose);

    const Plain tall(n + 3, n, [&](int i, int j) { return whole(i % n, j); });
    const Stored system = Stored::matrix(type, tall), sides = Stored::matrix(type, tall * solution),
                 qr = Stored::matrix(type, tall), tau = Stored::vector(type, any(n), 1);
    BLAS(gelsBatched, kN, n + 3, n, columns, Pointers({system}), system.step, Pointers({sides}),
         sides.step, &info, infos, 1);
    // The last rows hold the residual, whose rounding error grows with the matrix's diagonal of 5n.
    const Plain found = sides.read();
    sides.holds(found);
    Stored::matrix(type, found.map([&](Number x, int i, int) {
      return i < n ? x : x / double(n);
    })).holds(found.map([&](Number, int i, int j) { return i < n ? solution(i, j) : 0; }), kLoose);
    BLAS(geqrfBatched, n + 3, n, Pointers({qr}), qr.step, Pointers({tau}), &info, 1);
    const Plain r = qr.read().map([](Number x, int i, int j) { return i <= j ? x : 0; });
    Stored::matrix(type, r.after(kC) * r * (1.0 / n / n))
        .holds(tall.after(kC) * tall * (1.0 / n / n), kLoose);
    expect(info == 0);
  }

  void run(int round) {
    const auto [m, n, k] = Sizes(round);
    level1(round == 0 ? 20011 : between(1, 300));
    general3(m, n, k);
    general2(m, round == 1 ? k : n);
    if (round > 0 && round < 6)
      return;
    symmetric2(m);
    triangular2(m);
    square3(m, n);
    rankUpdates(m, k);
    batches(m, n, k, round ? between(1, 30) : 3);
    factorisations(round ? m : 70, n);
  }

  const Scalar alpha{type}, beta{type}, one{type, 1}, realAlpha{type, anyNumber(realType)};
};

static void mixedTypes(int round) {
  struct Types {
    cudaDataType factors, result, scale;
    cublasComputeType_t compute;
  };
  for (const auto &[factors, result, scale, compute] :
       std::vector<Types>{{CUDA_R_16F, CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F},
                          {CUDA_R_16F, CUDA_R_16F, CUDA_R_32F, CUBLAS_COMPUTE_32F},
                          {CUDA_R_16BF, CUDA_R_16BF, CUDA_R_32F, CUBLAS_COMPUTE_32F},
                          {CUDA_R_16F, CUDA_R_16F, CUDA_R_16F, CUBLAS_COMPUTE_16F},
                          {CUDA_R_8I, CUDA_R_32I, CUDA_R_32I, CUBLAS_COMPUTE_32I},
                          {CUDA_R_8I, CUDA_R_32F, CUDA_R_32F, CUBLAS_COMPUTE_32F},
                          {CUDA_C_8I, CUDA_C_32F, CUDA_C_32F, CUBLAS_COMPUTE_32F}}) {
    const auto [m, n, k] = Sizes(round);
    // A GPU is sure to multiply integers only this way round. Their sums exceed what float holds.
    const bool isExact = result == CUDA_R_32I;
    const cublasOperation_t left = isExact ? kT : anyOperation(),
                            right = isExact ? kN : anyOperation();
    const auto factor = [&, factors = factors](int rows, int columns, cublasOperation_t operation) {
      return Stored::matrix(factors,
                            Plain::any(factors, rows, columns)
                                .map([&](Number x, int, int) { return x + (isExact ? 124.0 : 0); })
                                .after(operation),
                            4);
    };
    const Stored a = factor(m, k, left), b = factor(k, n, right),
                 c = Stored::matrix(result, Plain::any(result, m, n));
    const Scalar alpha(scale), beta(scale);
    CALL(cublasGemmEx(handle, left, right, m, n, k, alpha, a, factors, a.step, b, factors, b.step,
                      beta, c, result, c.step, compute, CUBLAS_GEMM_DEFAULT));
    c.holds(a.plain.after(left) * b.plain.after(right) * alpha.value + c.plain * beta.value);
  }
  for (const cudaDataType type : {CUDA_R_16F, CUDA_R_16BF}) {
    const int n = round ? between(1, 50) : 9000;
    const Stored x = Stored::vector(type, Plain::any(type, n)),
                 y = Stored::vector(type, Plain::any(type, n)),
                 dot = Stored::vector(type, Plain::any(type, 1), 1);
    const Stored alpha = Stored::vector(CUDA_R_32F, Plain::any(type, 1), 1);
    CALL(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
    CALL(cublasDotEx(handle, n, x, type, x.step, y, type, y.step, dot, type, CUDA_R_32F));
    dot.holds(x.plain.after(kT) * y.plain);
    CALL(cublasAxpyEx(handle, n, alpha, CUDA_R_32F, x, type, x.step, y, type, y.step, CUDA_R_32F));
    y.holds(x.plain * alpha.plain(0) + y.plain);
    CALL(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST));
  }
}

int main() {
  skewsArrays = true;
  CALL(cublasCreate(&handle));
  for (int round = 0; round < 30; ++round) {
    Families<0>().run(round);
    Families<1>().run(round);
    Families<2>().run(round);
    Families<3>().run(round);
    mixedTypes(round);
  }
  printf("%d checks passed\n", checks);
}
