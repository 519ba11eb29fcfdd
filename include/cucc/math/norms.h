// Euclidean norms and their reciprocals, computed without overflow or underflow in intermediate
// results.
#pragma once

#include "base.h"

namespace cucc::math {

enum class Norm { Length, Reciprocal };

template <Norm kForm> inline float norm(int count, const float *parts) {
  double sum = 0;
  bool infinite = false;
  for (int i = 0; i < count; ++i) {
    sum = fma<double>(parts[i], double(parts[i]), sum);
    infinite |= fabs(parts[i]) == kInfinity<float>;
  }
  double length = infinite ? kInfinity<double> : sqrt(sum);
  return float(kForm == Norm::Length ? length : 1 / length);
}

template <Norm kForm> inline double norm(int count, const double *parts) {
  double largest = 0;
  for (int i = 0; i < count; ++i)
    largest = greater(largest, fabs(parts[i]));
  double scale = largest > 0x1p400 ? 0x1p-600 : largest < 0x1p-400 ? 0x1p600 : 1;
  double sum = 0, lost = 0;
  for (int i = 0; i < count; ++i) {
    double part = parts[i] * scale, square = part * part, next = sum + square;
    lost += fma(part, part, -square) + errorOfSum(sum, square, next);
    sum = next;
  }
  double length = isFinite(largest) ? sqrt(sum + lost) : largest;
  if constexpr (kForm == Norm::Length)
    return length / scale;
  // One Newton step corrects the rounding errors of the root and the division.
  double estimate = 1 / length, product = sum * estimate;
  double residual =
      fma(-product, estimate, 1.0) - fma(lost, estimate, fma(sum, estimate, -product)) * estimate;
  return (isFinite(residual) ? fma(estimate, residual / 2, estimate) : estimate) * scale;
}

template <Norm kForm, class Float, class... More> inline Float normOf(Float first, More... more) {
  const Float parts[] = {first, more...};
  return norm<kForm>(1 + sizeof...(more), parts);
}

// Both sides are divided by a power of two near the larger.
template <class Float> inline Float hypot(Float x, Float y) {
  constexpr Bits<Float> kExponent = bitsOf(kInfinity<Float>), kOne = bitsOf(Float(1));
  Float larger = greater(fabs(x), fabs(y));
  larger = clamp(larger, kLeastNormal<Float>, 1 / kLeastNormal<Float>);
  Float unit = bitCast<Float>(bitsOf(larger) & kExponent);
  Float inverse = bitCast<Float>(2 * kOne - bitsOf(unit)), a = x * inverse, b = y * inverse;
  Float length = sqrt(fma(a, a, b * b)) * unit;
  return either(fabs(x) == kInfinity<Float>, fabs(y) == kInfinity<Float>) ? kInfinity<Float>
                                                                          : length;
}

} // namespace cucc::math
