// Rounding in a chosen mode, without changing the CPU's mode. An operation is rounded to nearest,
// and its result is then moved by one ulp if it lies on the wrong side of the exact value.
#ifndef CUCC_DEVICE_ROUNDING_H
#define CUCC_DEVICE_ROUNDING_H

#include "base.h"

namespace cucc {

/// rn, rz, ru and rd are the suffixes of CUDA's intrinsics. `odd` sets the last bit of an inexact
/// result, so that rounding it again to fewer bits gives the same result as a single rounding.
enum class Rounding { rn, rz, ru, rd, odd };

template <class T> CUCC_HOST_DEVICE bool isNegative(T x) { return bitsOf(x) >> (8 * sizeof x - 1); }

/// Turns a result that was rounded to nearest into one that is rounded by `kMode`. `nearest` is a
/// floating-point number or its bits. `error` has the sign of the exact result minus `nearest`, and
/// is zero or NaN if they are equal.
template <Rounding kMode, class Float, class Error>
CUCC_HOST_DEVICE Float adjustRounding(Float nearest, Error error) {
  Bits<Float> bits = bitsOf(nearest);
  if (kMode == Rounding::odd) {
    Bits<Float> truncated = bits - (isNegative(nearest) != isNegative(error));
    return error < 0 || error > 0 ? bitCast<Float>(Bits<Float>(truncated | 1)) : nearest;
  }
  bool up = kMode == Rounding::ru || (kMode == Rounding::rz && isNegative(nearest));
  Bits<Float> moved = up == isNegative(nearest) ? bits - 1 : bits + 1;
  return kMode != Rounding::rn && (up ? error > 0 : error < 0) ? bitCast<Float>(moved) : nearest;
}

/// Rounds `x` + `tail`, where `tail` is too small to change a double.
template <Rounding kMode> CUCC_HOST_DEVICE float roundToFloat(double x, double tail = 0) {
  float nearest = float(x);
  return adjustRounding<kMode>(nearest, x == nearest ? tail : x - nearest);
}

/// Returns the rounding error of `sum`, which is `a + b` rounded to nearest.
template <class Float> CUCC_HOST_DEVICE Float errorOfSum(Float a, Float b, Float sum) {
  bool aIsLarger = bitsOf(a) << 1 > bitsOf(b) << 1;
  return (aIsLarger ? b : a) - (sum - (aIsLarger ? a : b));
}

} // namespace cucc

#endif
