// Arithmetic in a chosen rounding mode.
#pragma once

#include "base.h"

namespace cucc::math {

/// Returns the sum, rounded to nearest. If `kMode` rounds down, a sum that cancels exactly is -0,
/// as IEEE 754 requires.
template <Rounding kMode> inline double signedSum(double a, double b) {
  double sum = a + b;
  return kMode == Rounding::rd && sum == 0 ? copysign(sum, bitCast<double>(bitsOf(a) | bitsOf(b)))
                                           : sum;
}

template <Rounding kMode> inline double add(double a, double b) {
  double sum = signedSum<kMode>(a, b);
  return adjustRounding<kMode>(sum, errorOfSum(a, b, sum));
}

template <Rounding kMode> inline float addToFloat(double a, double b) {
  double sum = signedSum<kMode>(a, b);
  return roundToFloat<kMode>(sum, errorOfSum(a, b, sum));
}

// An fma gives the exact rounding error of a product, a quotient or a root. That error could
// underflow near the denormals, so there the terms are scaled up first.
inline double scaleIfTiny(double x, double scale) { return fabs(x) < 0x1p-900 ? scale : 1; }

template <Rounding kMode> inline double multiply(double a, double b) {
  double product = a * b, scale = scaleIfTiny(product, 0x1p540);
  return adjustRounding<kMode>(product, fma(a * scale, b * scale, -(product * scale * scale)));
}

template <Rounding kMode> inline double divide(double a, double b) {
  double quotient = a / b, scale = scaleIfTiny(a, 0x1p600);
  double remainder = fma(-quotient * scale, b, a * scale);
  return adjustRounding<kMode>(quotient, b < 0 ? -remainder : remainder);
}

template <Rounding kMode> inline double squareRoot(double x) {
  double root = sqrt(x), scale = scaleIfTiny(x, 0x1p300);
  return adjustRounding<kMode>(root, fma(-root * scale, root * scale, x * scale * scale));
}

// highPart and lowPart split a 64-bit integer into two doubles whose sum is exactly that integer.
template <class Integer> inline double highPart(Integer x) { return double(x >> 32) * 0x1p32; }
template <class Integer> inline double lowPart(Integer x) { return uint32_t(x); }

} // namespace cucc::math
