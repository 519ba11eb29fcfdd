// Sums in a chosen rounding mode.
#pragma once

#include "runtime-cpu/math/Real.h"

namespace cucc::math {

/// The rounded sum, whose exact zero is negative when rounding down.
template <Rounding kMode> inline double signedSum(double a, double b) {
  double sum = a + b;
  return kMode == Rounding::rd && sum == 0 ? copysign(sum, bitCast<double>(bitsOf(a) | bitsOf(b)))
                                           : sum;
}

template <Rounding kMode> inline double add(double a, double b) {
  double sum = signedSum<kMode>(a, b);
  return redirect<kMode>(sum, errorOfSum(a, b, sum));
}

template <Rounding kMode> inline float addAndNarrow(double a, double b) {
  double sum = signedSum<kMode>(a, b);
  return narrow<kMode>(sum, errorOfSum(a, b, sum));
}

// A 64-bit integer is the sum of two exact doubles.
template <class Integer> inline double highPart(Integer x) { return double(x >> 32) * 0x1p32; }
template <class Integer> inline double lowPart(Integer x) { return uint32_t(x); }

} // namespace cucc::math
