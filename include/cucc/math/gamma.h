// The gamma functions. For a positive float, Stirling's series in double is much quicker than
// SLEEF. SLEEF's float forms overflow and underflow too early, so the rest use its double forms.
#pragma once

#include "exponential.h"
#include "logarithms.h"
#include "sleef.h"

namespace cucc::math {

/// Γ(x), as e^logarithm / divisor.
struct Gamma {
  double logarithm, divisor;
};

inline Gamma gammaOfPositive(double x) {
  // The series needs 8 or more, so a smaller x uses Γ(x + 8) = x (x + 1) ... (x + 7) Γ(x).
  double pair = x * (x + 7), product = pair * (pair + 6) * ((pair + 10) * (pair + 12));
  double z = x < 8 ? x + 8 : x, inverse = 1 / z;
  double series = polynomial(inverse * inverse, 1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680,
                             1.0 / 1188, -691.0 / 360360, 1.0 / 156, -3617.0 / 122400);
  constexpr double kHalfLogOfTwoPi = 0.9189385332046728;
  return {fma(z - 0.5, log(z), -z) + fma(series, inverse, kHalfLogOfTwoPi), x < 8 ? product : 1};
}

inline double lgamma(double x) { return sleef::lgamma(x); }
inline float lgamma(float x) {
  if (!both(x > 0, x < kInfinity<float>)) [[unlikely]]
    return float(lgamma(double(x)));
  Gamma gamma = gammaOfPositive(x);
  float result = float(gamma.logarithm - log(gamma.divisor));
  return either(x == 1, x == 2) ? 0 : result;
}

inline double tgamma(double x) {
  const double result = sleef::tgamma(x);
  // SLEEF loses the sign of a result that underflows. It is negative where the floor of x is odd.
  const double half = x / 2;
  return both(result == 0, half - floor(half) >= 0.5) ? -0.0 : result;
}
inline float tgamma(float x) {
  if (!both(x > 0, x < kInfinity<float>)) [[unlikely]]
    return float(tgamma(double(x)));
  Gamma gamma = gammaOfPositive(x);
  return float(exp(gamma.logarithm) / gamma.divisor);
}

} // namespace cucc::math
