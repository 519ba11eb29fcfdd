// The exact steps that take a number apart and put it together. Some CPUs have instructions for
// them, so codegen/portable/KeepCpuOperations.cpp looks for their symbols.
#pragma once

#include "base.h"

namespace cucc::math {
namespace portable {

// It multiplies in two steps, so that the result can overflow or be denormal.
template <class Float> inline Float scale(Float x, Float exponent) {
  Bits<Float> sum = bitsOf(exponent + (kShifter<Float> + 2 * kExponentBias<Float>)), half = sum / 2;
  return x * bitCast<Float>(half << kFractionBits<Float>) *
         bitCast<Float>((sum - half) << kFractionBits<Float>);
}

template <class Float> constexpr Bits<Float> kLeastMantissa = bitsOf(Float(kSqrtHalf));

/// Returns the bits of `x`, made normal, and shifted so that its exponent changes at √2.
template <class Float> inline Bits<Float> centredBits(Float x) {
  return bitsOf(x < kLeastNormal<Float> ? x * Float(0x1p60) : x) +
         (bitsOf(Float(1)) - kLeastMantissa<Float>);
}

template <class Float> inline Float mantissaOf(Float x) {
  constexpr Bits<Float> kFraction = (Bits<Float>(1) << kFractionBits<Float>)-1;
  Float mantissa = bitCast<Float>((centredBits(x) & kFraction) + kLeastMantissa<Float>);
  return x >= 0 ? mantissa : bitCast<Float>(~Bits<Float>(0));
}

template <class Float> inline Float exponentOf(Float x) {
  // AVX2 cannot convert 64-bit integers, so the exponent is converted by placing it in the fraction
  // of a constant.
  constexpr Float kZero = kShifter<Float> + kExponentBias<Float>;
  Float biased = bitCast<Float>(centredBits(x) >> kFractionBits<Float> | bitsOf(kShifter<Float>));
  Float exponent = biased - (x < kLeastNormal<Float> ? kZero + 60 : kZero);
  // The second operand is below every exponent unless `x` is infinite.
  exponent = greater(exponent, fma(x, kLeastNormal<Float>, Float(-2000)));
  return x == 0 ? -kInfinity<Float> : exponent;
}

} // namespace portable

// scale(x, k) is x * 2^k, rounded once. `k` is an integer, and x * 2^(k / 2) must be exact.
//
// A positive `x` is mantissaOf(x) * 2^exponentOf(x), with a mantissa from √½ up to √2. To suit
// logarithms, zero and infinity have the exponents -∞ and ∞ and some finite mantissa, and a
// negative number has the mantissa NaN and any exponent.
#define CUCC_STEP(Float, name, parameters, ...)                                                    \
  extern "C" inline Float __cucc_step_##name##_##Float parameters {                                \
    return portable::name(__VA_ARGS__);                                                            \
  }                                                                                                \
  inline Float name parameters { return __cucc_step_##name##_##Float(__VA_ARGS__); }
#define CUCC_STEPS(Float)                                                                          \
  CUCC_STEP(Float, scale, (Float x, Float k), x, k)                                                \
  CUCC_STEP(Float, mantissaOf, (Float x), x)                                                       \
  CUCC_STEP(Float, exponentOf, (Float x), x)
CUCC_STEPS(float)
CUCC_STEPS(double)
#undef CUCC_STEPS
#undef CUCC_STEP

} // namespace cucc::math
