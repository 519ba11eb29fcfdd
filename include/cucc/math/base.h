// The helpers that the whole math library uses: exact operations on float and double, and
// polynomials.
//
// The library is compiled twice: into the runtime, and to IR that is inlined into kernels and
// vectorised. To vectorise well, it prefers selects to branches. To give the same bits everywhere,
// it is built without contraction and spells out every fma. Its polynomials are minimax fits.
#pragma once

#include "../device/rounding.h"

namespace cucc::math {

#define CUCC_EXACT(name)                                                                           \
  template <class Float, class... More> inline Float name(Float x, More... more) {                 \
    if constexpr (sizeof(Float) == 4)                                                              \
      return __builtin_##name##f(x, more...);                                                      \
    else                                                                                           \
      return __builtin_##name(x, more...);                                                         \
  }
CUCC_EXACT(ceil)
CUCC_EXACT(copysign)
CUCC_EXACT(fabs)
CUCC_EXACT(floor)
CUCC_EXACT(fma)
CUCC_EXACT(rint)
CUCC_EXACT(sqrt)
CUCC_EXACT(trunc)
#undef CUCC_EXACT

template <class Float> constexpr bool kIsSingle = sizeof(Float) == 4;
template <class Float> constexpr int kFractionBits = kIsSingle<Float> ? 23 : 52;
template <class Float> constexpr int kExponentBias = kIsSingle<Float> ? 127 : 1023;
template <class Float> constexpr Float kInfinity = __builtin_inff();
template <class Float> constexpr Float kNaN = __builtin_nanf("");

template <class Float> inline bool isFinite(Float x) { return fabs(x) < kInfinity<Float>; }

/// Returns 2^exponent, which must be a normal number.
template <class Float> constexpr Float powerOfTwo(Bits<Float> exponent) {
  return bitCast<Float>((exponent + kExponentBias<Float>) << kFractionBits<Float>);
}
template <class Float> constexpr Float kLeastNormal = powerOfTwo<Float>(1 - kExponentBias<Float>);

/// An integer, both as a floating-point value and in two's complement.
template <class Float> struct RoundedInteger {
  Float value;
  Bits<Float> bits;
};

/// Rounds `x * scale` to an integer. The product's magnitude must be far below 2^kFractionBits.
template <class Float>
inline RoundedInteger<Float> nearestInteger(Float x, NotDeduced<Float> scale) {
  // Adding this constant rounds away the fraction, and leaves the integer in the low bits.
  constexpr Float kShifter = powerOfTwo<Float>(kFractionBits<Float>) * Float(1.5);
  Float shifted = fma(x, scale, kShifter);
  return {shifted - kShifter, bitsOf(shifted) - bitsOf(kShifter)};
}

/// Evaluates the polynomial whose coefficients follow, from the constant term up.
template <class Float, class... Higher>
inline Float polynomial(Float x, NotDeduced<Float> constant, Higher... higher) {
  if constexpr (sizeof...(higher) == 0)
    return constant;
  else
    return fma(polynomial(x, higher...), x, constant);
}

} // namespace cucc::math

/// Starts the definition of a function that cucc/device/math_tables.h lists.
#define CUCC_MATH(Result, name)                                                                    \
  extern "C" __attribute__((visibility("default"))) Result __cucc_math_##name
