// Functions whose results are exact: those that take a real apart, round it or divide it.
#pragma once

#include "real.h"

namespace cucc::math {

#ifdef __CUDACC__
inline float fmin(float x, float y) { return __builtin_fminimum_numf(x, y); }
inline float fmax(float x, float y) { return __builtin_fmaximum_numf(x, y); }
inline double fmin(double x, double y) { return __builtin_fminimum_num(x, y); }
inline double fmax(double x, double y) { return __builtin_fmaximum_num(x, y); }
#else
template <class Real> inline Real fmin(Real x, Real y) {
  return x < y || __builtin_isnan(y) || (x == y && isNegative(x)) ? x : y;
}
template <class Real> inline Real fmax(Real x, Real y) { return -fmin(-x, -y); }
#endif

template <class Real> inline Real fdim(Real x, Real y) { return x <= y ? 0 : x - y; }

template <class Real> inline Real round(Real x) {
  constexpr Real kJustBelowHalf = bitCast<Real>(bitsOf(Real(0.5)) - 1);
  return trunc(x + copysign(kJustBelowHalf, x));
}

template <class Real> inline Real modf(Real x, Real *whole) {
  *whole = trunc(x);
  return copysign(x == *whole ? 0 : x - *whole, x);
}

/// The next real in the direction of `y`.
template <class Real> inline Real nextafter(Real x, Real y) {
  if (!(x < y || x > y))
    return x == y ? y : x + y;
  if (x == 0)
    return copysign(bitCast<Real>(Bits<Real>(1)), y);
  return bitCast<Real>((x < y) == (x > 0) ? bitsOf(x) + 1 : bitsOf(x) - 1);
}

template <class Real> inline Real frexp(Real x, int *exponent) {
  constexpr Bits<Real> kField = bitsOf(kInfinity<Real>);
  bool denormal = fabs(x) < kLeastNormal<Real>, regular = x != 0 && isFinite(x);
  Bits<Real> bits = bitsOf(denormal ? x * Real(0x1p60) : x);
  int field = int((bits & kField) >> kFractionBits<Real>);
  *exponent = regular ? field - (kExponentBias<Real> - 1) - (denormal ? 60 : 0) : 0;
  return regular ? bitCast<Real>((bits & ~kField) | bitsOf(Real(0.5))) : x;
}

template <class Real> inline int ilogb(Real x) {
  int exponent;
  frexp(x, &exponent);
  return !(fabs(x) > 0) ? lowest<int>() : isFinite(x) ? exponent - 1 : highest<int>();
}

template <class Real> inline Real logb(Real x) {
  return x == 0 ? -kInfinity<Real> : isFinite(x) ? Real(ilogb(x)) : fabs(x);
}

inline float ldexp(float x, int exponent) {
  return float(x * powerOfTwo<double>(clamp(exponent, -300, 300)));
}
inline double ldexp(double x, int exponent) {
  int own;
  double fraction = frexp(x, &own);
  int total = clamp(clamp(exponent, -2200, 2200) + own, -1100, 1100);
  // Only the second product rounds.
  return fraction * powerOfTwo<double>(total / 2) * powerOfTwo<double>(total - total / 2);
}

template <class Real> inline Real fmod(Real x, Real y) {
  Real rest = fabs(x), divisor = fabs(y);
  if (!isFinite(x) || !(divisor > 0))
    return kNaN<Real>;
  // Each round takes off as many bits of the quotient as a real holds exactly.
  constexpr int kStep = kFractionBits<Real> - 2;
  while (rest >= divisor) {
    Real multiple = divisor;
    if (rest * powerOfTwo<Real>(-kStep) > divisor)
      multiple = ldexp(divisor, ilogb(rest) - ilogb(divisor) - kStep + 1);
    rest = fma(-trunc(rest / multiple), multiple, rest);
    rest = rest < 0 ? rest + multiple : rest;
  }
  return copysign(rest, x);
}

/// Also gives the quotient's sign and low three bits.
template <class Real> inline Real remquo(Real x, Real y, int *quotient) {
  Real divisor = fabs(y), rest = fmod(fabs(x), 8 * divisor);
  int count = 0;
  for (int bit = 4; bit; bit /= 2) {
    bool fits = rest >= Real(bit) * divisor;
    rest = fits ? rest - Real(bit) * divisor : rest;
    count += fits ? bit : 0;
  }
  bool roundsUp = rest > divisor - rest || (rest == divisor - rest && count % 2);
  count = (count + roundsUp) % 8;
  *quotient = isNegative(x) != isNegative(y) ? -count : count;
  rest = roundsUp ? rest - divisor : rest;
  return isNegative(x) ? -rest : rest;
}

template <class Real> inline Real remainder(Real x, Real y) {
  int quotient;
  return remquo(x, y, &quotient);
}

} // namespace cucc::math
