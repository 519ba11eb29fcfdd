// The functions whose results are exact: those that decompose a number, round it or take a
// remainder.
#pragma once

#include "base.h"

namespace cucc::math {

#ifdef __CUDACC__
inline float fmin(float x, float y) { return __builtin_fminimum_numf(x, y); }
inline float fmax(float x, float y) { return __builtin_fmaximum_numf(x, y); }
inline double fmin(double x, double y) { return __builtin_fminimum_num(x, y); }
inline double fmax(double x, double y) { return __builtin_fmaximum_num(x, y); }
#else
template <class Float> inline Float fmin(Float x, Float y) {
  return x < y || __builtin_isnan(y) || (x == y && isNegative(x)) ? x : y;
}
template <class Float> inline Float fmax(Float x, Float y) { return -fmin(-x, -y); }
#endif

template <class Float> inline Float fdim(Float x, Float y) { return x <= y ? 0 : x - y; }

template <class Float> inline Float round(Float x) {
  constexpr Float kJustBelowHalf = bitCast<Float>(bitsOf(Float(0.5)) - 1);
  return trunc(x + copysign(kJustBelowHalf, x));
}

template <class Float> inline Float modf(Float x, Float *whole) {
  *whole = trunc(x);
  return copysign(x == *whole ? 0 : x - *whole, x);
}

/// Returns the next representable number after `x` in the direction of `y`.
template <class Float> inline Float nextafter(Float x, Float y) {
  if (!(x < y || x > y))
    return x == y ? y : x + y;
  if (x == 0)
    return copysign(bitCast<Float>(Bits<Float>(1)), y);
  return bitCast<Float>((x < y) == (x > 0) ? bitsOf(x) + 1 : bitsOf(x) - 1);
}

template <class Float> inline Float frexp(Float x, int *exponent) {
  constexpr Bits<Float> kField = bitsOf(kInfinity<Float>);
  bool denormal = fabs(x) < kLeastNormal<Float>, regular = x != 0 && isFinite(x);
  Bits<Float> bits = bitsOf(denormal ? x * Float(0x1p60) : x);
  int field = int((bits & kField) >> kFractionBits<Float>);
  *exponent = regular ? field - (kExponentBias<Float> - 1) - (denormal ? 60 : 0) : 0;
  return regular ? bitCast<Float>((bits & ~kField) | bitsOf(Float(0.5))) : x;
}

template <class Float> inline int ilogb(Float x) {
  int exponent;
  frexp(x, &exponent);
  return !(fabs(x) > 0) ? lowest<int>() : isFinite(x) ? exponent - 1 : highest<int>();
}

template <class Float> inline Float logb(Float x) {
  return x == 0 ? -kInfinity<Float> : isFinite(x) ? Float(ilogb(x)) : fabs(x);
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

/// Returns fmod(x, y) by long division, which works for any quotient.
template <class Float> inline Float longModulo(Float x, Float y) {
  Float rest = fabs(x), divisor = fabs(y);
  if (!isFinite(x) || !(divisor > 0))
    return kNaN<Float>;
  // Each iteration removes as many bits of the quotient as a `Float` holds exactly.
  constexpr int kStep = kFractionBits<Float> - 2;
  while (rest >= divisor) {
    Float multiple = divisor;
    if (rest * powerOfTwo<Float>(-kStep) > divisor)
      multiple = ldexp(divisor, ilogb(rest) - ilogb(divisor) - kStep + 1);
    rest = fma(-trunc(rest / multiple), multiple, rest);
    rest = rest < 0 ? rest + multiple : rest;
  }
  return copysign(rest, x);
}

// A rest that is smaller than the divisor is exact, and shows that the quotient was near enough.
template <class Float> inline Float fmod(Float x, Float y) {
  Float divisor = fabs(y), rest = fma(-trunc(fabs(x) / divisor), divisor, fabs(x));
  rest = rest < 0 ? rest + divisor : rest;
  if (!both(rest >= 0, rest < divisor)) [[unlikely]]
    rest = longModulo(x, y);
  return copysign(rest, x);
}

/// Returns x - n * y, where n is x / y rounded to the nearest integer. Stores the sign and the low
/// three bits of n in `quotient`.
template <class Float> inline Float remquo(Float x, Float y, int *quotient) {
  Float divisor = fabs(y), rest = fmod(fabs(x), 8 * divisor);
  int count = 0;
  for (int bit = 4; bit; bit /= 2) {
    bool fits = rest >= Float(bit) * divisor;
    rest = fits ? rest - Float(bit) * divisor : rest;
    count += fits ? bit : 0;
  }
  bool roundsUp = rest > divisor - rest || (rest == divisor - rest && count % 2);
  count = (count + roundsUp) % 8;
  *quotient = isNegative(x) != isNegative(y) ? -count : count;
  rest = roundsUp ? rest - divisor : rest;
  return isNegative(x) ? -rest : rest;
}

template <class Float> inline Float remainder(Float x, Float y) {
  Float divisor = fabs(y), rest = fma(-rint(fabs(x) / divisor), divisor, fabs(x));
  if (int quotient; !(2 * fabs(rest) < divisor)) [[unlikely]]
    return remquo(x, y, &quotient);
  return rest * copysign(Float(1), x);
}

} // namespace cucc::math
