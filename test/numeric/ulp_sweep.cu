// Checks each math function against CUDA's documented error bound, on seeded arguments of every
// size and on the special values. The hashes that it prints show that all engines agree bit for bit.
// RUN: %cucc %s -o %t && %on-each-engine %t | FileCheck %s
// CHECK-NOT: exceeds
// CHECK: checked {{[1-9][0-9]+}} functions
#include "case.h"

#include <cmath>
#include <cstring>
#include <limits>
#include <random>

using Exact = long double;
constexpr Exact kPi = 3.14159265358979323846264338327950288L;

static Exact exactSinpi(Exact x) {
  Exact r = remainderl(x, 2);
  return sinl(kPi * (fabsl(r) > 0.5L ? copysignl(1, r) - r : r));
}
static Exact exactCospi(Exact x) { return sinl(kPi * (0.5L - fabsl(remainderl(x, 2)))); }
static Exact exactErfcx(Exact x) {
  if (x > 100) {
    Exact z = 1 / (2 * x * x);
    return (1 - z * (1 - 3 * z * (1 - 5 * z * (1 - 7 * z * (1 - 9 * z))))) / (x * sqrtl(kPi));
  }
  return x < -100 ? INFINITY : erfcl(x) * expl(x * x) * (1 + fmal(x, x, -x * x));
}
// Solves f(x) = y for an increasing f, by bisection on the bits of a double and one secant step.
template <class F> static Exact solve(F f, Exact y) {
  double low = 0, high = 30;
  unsigned long long a, b;
  for (memcpy(&a, &low, 8), memcpy(&b, &high, 8); b - a > 1 << 12;) {
    unsigned long long bits = a + (b - a) / 2;
    double middle;
    memcpy(&middle, &bits, 8);
    (f(middle) <= y ? low : high) = middle;
    (low == middle ? a : b) = bits;
  }
  return low + (y - f(low)) / (f(high) - f(low)) * (Exact(high) - low);
}
static Exact exactErfcinv(Exact y) {
  if (!(y > 0 && y < 2))
    return y == 0 ? INFINITY : y == 2 ? -INFINITY : NAN;
  if (y > 1)
    return -exactErfcinv(2 - y);
  return y > 0.5L ? solve(erfl, 1 - y) : solve([](Exact x) { return -erfcl(x); }, -y);
}
static Exact exactErfinv(Exact x) {
  return copysignl(fabsl(x) < 0.5L ? solve(erfl, fabsl(x)) : exactErfcinv(1 - fabsl(x)), x);
}
static Exact exactNormcdf(Exact x) {
  constexpr Exact kHead = 0x1.6ap-1L, kTail = 0.0000755311865475244008443621L;
  Exact t = -x * kHead - x * kTail, lost = (-x * kHead - t) - x * kTail;
  return erfcl(t) / 2 * (t > 1 && t < 100 ? 1 - 2 * t * lost : 1);
}
static Exact exactBesselI(int order, Exact x) {
  if (!(fabsl(x) < 800))
    return order ? x * INFINITY : fabsl(x) * INFINITY;
  return std::cyl_bessel_il(order, fabsl(x)) * (order && x < 0 ? -1 : 1);
}

// X(expression, its exact value, ulp bound in float, in double, the usual range of x and y)
// clang-format off
#define FUNCTIONS(X) \
  X(sqrt(x), sqrt(T(x)), 0, 0, 0, 9) X(rsqrt(x), 1 / sqrtl(x), 2, 1, 0, 9) \
  X(cbrt(x), cbrtl(x), 1, 1, -9, 9) X(rcbrt(x), 1 / cbrtl(x), 1, 1, -9, 9) \
  X(hypot(x, y), hypotl(x, y), 3, 2, -9, 9) \
  X(PICK(rhypot)(x, y), 1 / hypotl(x, y), 2, 1, -9, 9) \
  X(PICK(norm3d)(x, y, x), hypotl(hypotl(x, x), y), 3, 2, -9, 9) \
  X(PICK(rnorm4d)(x, y, x, y), 1 / hypotl(x, y) / sqrtl(2), 2, 1, -9, 9) \
  X(exp(x), expl(x), 2, 1, -kExpRange, kExpRange) X(exp2(x), exp2l(x), 2, 1, -160, 160) \
  X(PICK(exp10)(x), exp10l(x), 2, 1, -48, 48) X(expm1(x), expm1l(x), 1, 1, -3, 3) \
  X(log(x), logl(x), 1, 1, 0, 4) X(log2(x), log2l(x), 1, 1, 0, 4) \
  X(log10(x), log10l(x), 2, 1, 0, 4) X(log1p(x), log1pl(x), 1, 1, -1, 4) \
  X(pow(x, y), powl(x, y), 4, 2, 0, 30) X(pow(x, rint(y)), powl(x, rintl(y)), 4, 2, -9, 9) \
  X(pow(x, 50 * y), powl(x, 50 * T(y)), 4, 2, 0.68, 1.45) \
  X(pow(x, rint(2 * y) / 2), powl(x, rint(2 * T(y)) / 2), 4, 2, -9, 9) \
  X(sin(x), sinl(x), 2, 2, -99, 99) X(cos(x), cosl(x), 2, 2, -1e5, 1e5) \
  X(tan(x), tanl(x), 4, 2, -99, 99) \
  X(sinpi(x), exactSinpi(x), 1, 2, -9, 9) X(cospi(x), exactCospi(x), 1, 2, -9, 9) \
  X(asin(x), asinl(x), 2, 2, -1, 1) X(acos(x), acosl(x), 2, 2, -1, 1) \
  X(atan(x), atanl(x), 2, 2, -9, 9) X(atan2(x, y), atan2l(x, y), 3, 2, -9, 9) \
  X(sinh(x), sinhl(x), 3, 2, -kExpRange, kExpRange) X(cosh(x), coshl(x), 2, 1, -kExpRange, kExpRange) \
  X(tanh(x), tanhl(x), 2, 1, -3, 3) X(asinh(x), asinhl(x), 3, 3, -9, 9) \
  X(acosh(x), acoshl(x), 4, 3, 1, 9) X(atanh(x), atanhl(x), 3, 2, -1, 1) \
  X(erf(x), erfl(x), 2, 2, -4, 4) X(erfc(x), erfcl(x), 4, 5, -4, 28) \
  X(erfcx(x), exactErfcx(x), 4, 4, -9, 30) X(erfinv(x), exactErfinv(x), 2, 5, -1, 1) \
  X(erfcinv(x), exactErfcinv(x), 4, 6, 0, 2) X(normcdf(x), exactNormcdf(x), 5, 5, -39, 9) \
  X(normcdfinv(x), -sqrtl(2) * exactErfcinv(2 * x), 5, 8, 0, 1) \
  X(lgamma(fabs(x)), lgammal(fabsl(x)), 6, 4, 0, 9) X(tgamma(x), tgammal(x), 5, 10, -50, 175) \
  X(PICK(j0)(x), j0l(x), 9, 7, -8, 8) X(PICK(j1)(x), j1l(x), 9, 7, -8, 8) \
  X(PICK(y0)(x), y0l(x), 9, 7, 0, 8) X(PICK(y1)(x), y1l(x), 9, 7, 0, 8) \
  X(cyl_bessel_i0(x), exactBesselI(0, x), 6, 6, -30, 30) \
  X(cyl_bessel_i1(x), exactBesselI(1, x), 6, 6, -30, 30) \
  X(fmod(x, y), fmodl(x, y), 0, 0, -99, 99) X(remainder(x, y), remainderl(x, y), 0, 0, -99, 99) \
  X(round(x), roundl(x), 0, 0, -9, 9) X(fdim(x, y), fdim(T(x), T(y)), 0, 0, -9, 9) \
  X(logb(x), logbl(x), 0, 0, -9, 9) X(nextafter(x, y), nextafter(T(x), T(y)), 0, 0, -9, 9) \
  X(ldexp(x, int(fmin(fabs(y), T(3e3))) - 160), ldexpl(x, int(fminl(fabsl(y), 3e3)) - 160), 0, 0, -300, 300)
// clang-format on
#define PICK(name) [](auto... a) { return sizeof(T) == 4 ? T(name##f(a...)) : T(name(a...)); }

template <class T> __global__ void evaluate(int function, const T *xs, const T *ys, T *out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, id = 0;
  T x = xs[i], y = ys[i];
#define EVALUATE(expression, ...)                                                                  \
  if (function == id++)                                                                            \
    out[i] = expression;
  FUNCTIONS(EVALUATE)
}

// The special values, then in turn: the usual range, any bits, and any size near 1.
template <class T>
static T argument(std::mt19937_64 &random, int special, int i, double low, double high) {
  using Limits = std::numeric_limits<T>;
  const T specials[] = {0, 1, 2, 0.5, 3, Limits::infinity(), Limits::max(), Limits::denorm_min()};
  if (i < 17 * 17)
    return special == 16 ? Limits::quiet_NaN() : specials[special / 2] * (special % 2 ? -1 : 1);
  unsigned long long bits = random();
  T any;
  memcpy(&any, &bits, sizeof any);
  double unit = double(bits >> 11) * 0x1p-53;
  if (i % 4 == 0)
    return any == any ? any : 0;
  return T(i % 4 == 1 ? ldexp(2 * unit - 1, int(bits % 64) - 32) : low + unit * (high - low));
}

// The distance from the correctly rounded result, in representable values.
template <class T> static double ulps(T got, Exact exact) {
  T want = T(exact);
  if (got != got || want != want)
    return (got != got) == (want != want) ? 0 : INFINITY;
  auto rank = [](T x) {
    long long bits = 0;
    T size = fabs(x);
    memcpy(&bits, &size, sizeof size);
    return Exact(x < 0 ? -bits : bits);
  };
  return double(fabsl(rank(got) - rank(want)));
}

template <class T>
static void sweep(int function, const char *name, Exact (*exact)(Exact, Exact), double bound,
                  double low, double high, int count) {
  std::mt19937_64 random(function);
  std::vector<T> x(count), y(count);
  for (int i = 0; i < count; ++i) {
    x[i] = argument<T>(random, i % 17, i, low, high);
    y[i] = argument<T>(random, i / 17, i, low, high);
  }
  Buffer<T> xs(x), ys(y), out(count);
  evaluate<<<count / 128, 128>>>(function, xs.p, ys.p, out.p);
  std::vector<T> got = out.get();
  size_t hash = 0;
  double worst = 0;
  int at = 0;
  for (int i = 0; i < count; ++i) {
    hash = hash * 31 + (got[i] == got[i] ? std::hash<T>()(got[i]) : 1);
    if (double error = ulps(got[i], exact(x[i], y[i])); error > worst)
      worst = error, at = i;
  }
  printf("%zu-byte %s: %g ulp, hash %zx\n", sizeof(T), name, worst, hash);
  if (worst > bound)
    printf("  exceeds %g at x = %.17g, y = %.17g: %.17g for %.17Lg\n", bound, double(x[at]),
           double(y[at]), double(got[at]), exact(x[at], y[at]));
}

template <class T> static int sweepAll(int count) {
  constexpr double kExpRange = sizeof(T) == 4 ? 105 : 750;
  int id = 0;
#define SWEEP(expression, exact, floatBound, doubleBound, low, high)                               \
  sweep<T>(                                                                                        \
      id++, #expression, [](Exact x, [[maybe_unused]] Exact y) -> Exact { return exact; },         \
      sizeof(T) == 4 ? floatBound : doubleBound, low, high, count);
  FUNCTIONS(SWEEP)
  return id;
}

int main(int argc, char **argv) {
  int count = 128 * (argc > 1 ? atoi(argv[1]) : 32);
  int floats = sweepAll<float>(count), doubles = sweepAll<double>(count);
  printf("checked %d functions\n", floats + doubles);
}
