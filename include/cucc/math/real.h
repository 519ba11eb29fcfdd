// The vocabulary of the math library: exact operations on both real types, and polynomials.
//
// The library is compiled twice: into the runtime, and to IR that is inlined into kernels and
// vectorised. So it prefers selects to branches, spells out every fma, and is built without
// contraction, which gives the same bits everywhere. Its polynomials are minimax fits (Remez).
#pragma once

#include "../device/rounding.h"

namespace cucc::math {

#define CUCC_EXACT(name, builtin)                                                                  \
  template <class Real, class... More> inline Real name(Real x, More... more) {                    \
    if constexpr (sizeof(Real) == 4)                                                               \
      return __builtin_##builtin##f(x, more...);                                                   \
    else                                                                                           \
      return __builtin_##builtin(x, more...);                                                      \
  }
CUCC_EXACT(ceil, ceil)
CUCC_EXACT(copysign, copysign)
CUCC_EXACT(fabs, fabs)
CUCC_EXACT(floor, floor)
CUCC_EXACT(fma, fma)
CUCC_EXACT(nearbyint, rint)
CUCC_EXACT(rint, rint)
CUCC_EXACT(sqrt, sqrt)
CUCC_EXACT(trunc, trunc)
#undef CUCC_EXACT

template <class Real> constexpr bool kIsFloat = sizeof(Real) == 4;
template <class Real> constexpr int kFractionBits = kIsFloat<Real> ? 23 : 52;
template <class Real> constexpr int kExponentBias = kIsFloat<Real> ? 127 : 1023;
template <class Real> constexpr Real kInfinity = __builtin_inff();
template <class Real> constexpr Real kNaN = __builtin_nanf("");

template <class Real> inline bool isFinite(Real x) { return fabs(x) < kInfinity<Real>; }

/// 2 to an `exponent` in the normal range.
template <class Real> constexpr Real powerOfTwo(Bits<Real> exponent) {
  return bitCast<Real>((exponent + kExponentBias<Real>) << kFractionBits<Real>);
}
template <class Real> constexpr Real kLeastNormal = powerOfTwo<Real>(1 - kExponentBias<Real>);

/// An integer held as a real and, in two's complement, in the low bits of a word.
template <class Real> struct Whole {
  Real value;
  Bits<Real> bits;
};

/// Rounds `x * scale`, which must be far below 2 to the number of fraction bits.
template <class Real> inline Whole<Real> nearestWhole(Real x, NotDeduced<Real> scale) {
  // Adding this leaves no room for a fraction.
  constexpr Real kShifter = powerOfTwo<Real>(kFractionBits<Real>) * Real(1.5);
  Real shifted = fma(x, scale, kShifter);
  return {shifted - kShifter, bitsOf(shifted) - bitsOf(kShifter)};
}

/// Evaluates the polynomial whose coefficients follow, from the constant term up.
template <class Real, class... Higher>
inline Real polynomial(Real x, NotDeduced<Real> constant, Higher... higher) {
  if constexpr (sizeof...(higher) == 0)
    return constant;
  else
    return fma(polynomial(x, higher...), x, constant);
}

} // namespace cucc::math

/// Starts the definition of a function that cucc/device/math_tables.h lists.
#define CUCC_MATH(Result, name)                                                                    \
  extern "C" __attribute__((visibility("default"))) Result __cucc_math_##name
