// Arithmetic in a chosen rounding mode, without changing the CPU's: the nearest result is moved by
// one step if it lies on the wrong side of the exact one.
#pragma once

#include "runtime-cpu/math/Real.h"

namespace cucc::math {

/// The names are the suffixes of CUDA's intrinsics.
enum class Rounding { rn, rz, ru, rd };

/// `error` has the sign of the exact result minus `nearest`, or is NaN if there is no difference.
template <Rounding kMode, class Real> inline Real redirect(Real nearest, double error) {
  bool negative = isNegative(nearest);
  bool up = kMode == Rounding::ru || (kMode == Rounding::rz && negative);
  bool moves = kMode != Rounding::rn && (up ? error > 0 : error < 0);
  return moves ? bitCast<Real>(up == negative ? bitsOf(nearest) - 1 : bitsOf(nearest) + 1)
               : nearest;
}

/// Rounds `x` + `tail`, where `tail` is too small to change a double.
template <Rounding kMode> inline float narrow(double x, double tail = 0) {
  float nearest = float(x);
  return redirect<kMode>(nearest, x == nearest ? tail : x - nearest);
}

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
