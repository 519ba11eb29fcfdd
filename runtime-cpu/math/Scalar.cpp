// The math functions that are too rare to inline. Kernels call them here, one thread at a time.

#include "cucc/math/base.h"

#include <cfenv>
#include <cmath>

namespace cucc::math {

/// The volatile accesses keep the compiler from moving the fma out of its rounding mode.
static double fmaInMode(int mode, volatile double &x, double y, double z) {
  int saved = std::fegetround();
  std::fesetround(mode);
  volatile double result = fma<double>(x, y, z);
  std::fesetround(saved);
  return result;
}

#define DIRECTED(suffix, mode)                                                                     \
  CUCC_MATH(double, __fma_##suffix)(double x, double y, double z) {                                \
    return fmaInMode(mode, x, y, z);                                                               \
  }
DIRECTED(rz, FE_TOWARDZERO)
DIRECTED(ru, FE_UPWARD)
DIRECTED(rd, FE_DOWNWARD)

/// The modified Bessel function of order 0 or 1, by its power series, whose terms share one sign.
static long double besselI(int order, long double x) {
  long double term = order ? x / 2 : 1, sum = term;
  for (int k = 1; std::fabs(term) > std::fabs(sum) * 0x1p-64L; ++k) {
    term *= x * x / (4 * k * (k + order));
    sum += term;
  }
  return std::isfinite(x) ? sum : order ? x : std::fabs(x);
}

// Working in long double keeps the error small near the functions' zeros.
#define BESSEL(Float, f)                                                                           \
  CUCC_MATH(Float, j0##f)(Float x) { return Float(j0l(x)); }                                       \
  CUCC_MATH(Float, j1##f)(Float x) { return Float(j1l(x)); }                                       \
  CUCC_MATH(Float, y0##f)(Float x) { return Float(y0l(x)); }                                       \
  CUCC_MATH(Float, y1##f)(Float x) { return Float(y1l(x)); }                                       \
  CUCC_MATH(Float, jn##f)(int n, Float x) { return n < 0 ? kNaN<Float> : Float(jnl(n, x)); }       \
  CUCC_MATH(Float, yn##f)(int n, Float x) { return n < 0 ? kNaN<Float> : Float(ynl(n, x)); }       \
  CUCC_MATH(Float, cyl_bessel_i0##f)(Float x) { return Float(besselI(0, x)); }                     \
  CUCC_MATH(Float, cyl_bessel_i1##f)(Float x) { return Float(besselI(1, x)); }
BESSEL(float, f)
BESSEL(double, )

/// Nothing calls this now, but objects that earlier releases built do.
CUCC_MATH(float, srgb_to_linear)(float x) {
  return float(x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4));
}

} // namespace cucc::math
