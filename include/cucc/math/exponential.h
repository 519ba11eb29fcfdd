// Exponentials.
#pragma once

#include "steps.h"

namespace cucc::math {

/// e^x overflows above this, and is zero below its negative.
template <class Float> constexpr Float kExpLimit = kIsSingle<Float> ? 105 : 750;

/// Returns e^r, for `r` within ln(2) / 2 of zero. Its error before the last rounding is below half
/// an ulp, so the functions that use it are exact wherever they can be.
inline float expOfReduced(float r) {
  return polynomial(r, 1, 1, 0.49999994f, 0.166665196f, 0.0416683778f, 0.00836874917f,
                    0.00138153904f);
}
inline double expOfReduced(double r) {
  return polynomial(r, 1, 1, 0.5000000000000011, 0.16666666666666413, 0.04166666666652964,
                    0.00833333333349374, 0.0013888888943784136, 0.00019841269508896783,
                    2.4801492923295197e-05, 2.755758362269995e-06, 2.763031610835901e-07,
                    2.5001148094569138e-08);
}

/// Returns e^x * 2^shift. `x` must be within kExpLimit of zero, or NaN.
template <class Float> inline Float scaledExp(Float x, NotDeduced<Float> shift) {
  Float k = nearestInteger(x, Float(kLog2E)).value;
  Float r = fma(k, -kLn2<Float>.tail, fma(k, -kLn2<Float>.head, x));
  return scale(expOfReduced(r), k + shift);
}

template <class Float> inline Float exp(Float x) {
  return scaledExp(clamp(x, -kExpLimit<Float>, kExpLimit<Float>), -0.0f);
}

/// Returns e^x, for a head within kExpLimit of zero and a much smaller tail.
template <class Float> inline Float expOfSum(Sum<Float> x) {
  Float k = nearestInteger(x.head + x.tail, Float(kLog2E)).value;
  Float r = fma(k, -kShortLn2<Float>.head, x.head) + fma(k, -kShortLn2<Float>.tail, x.tail);
  return scale(expOfReduced(r), k);
}

template <class Float> inline Float exp2(Float x) {
  constexpr Float kLimit = kIsSingle<Float> ? 152 : 1080;
  x = clamp(x, -kLimit, kLimit);
  Float k = rint(x);
  if constexpr (kIsSingle<Float>)
    return scale(polynomial(x - k, 1, 0.693147182f, 0.240226477f, 0.0555033237f, 0.00961843599f,
                            0.00133988552f, 0.000153536748f),
                 k);
  else
    return scale(polynomial(x - k, 1, 0.6931471805599453, 0.2402265069591013, 0.05550410866482229,
                            0.00961812910759438, 0.00133335581463732, 0.0001540353045683235,
                            1.5252733812507767e-05, 1.3215435404960699e-06, 1.0178084003592359e-07,
                            7.073764387121378e-09, 4.450350144407345e-10),
                 k);
}

template <class Float> inline Float exp10(Float x) {
  constexpr Float kLimit = kIsSingle<Float> ? 46 : 325;
  constexpr Sum<Float> kLn10 = toSum<Float>(0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53);
  x = clamp(x, -kLimit, kLimit);
  Float k = nearestInteger(x, Float(0x1.a934f0979a371p+1)).value;
  Float rest = fma(k, -kLog10Of2<Float>.head, x);
  Float lost = fma(rest, kLn10.tail, k * (-kLog10Of2<Float>.tail * kLn10.head));
  return scale(expOfReduced(fma(rest, kLn10.head, lost)), k);
}

// With x = k ln(2) + r, the result is 2^k (1 - 2^-k + r + r²/2 + ...). Where the first three terms
// cancel, their sum is exact.
template <class Float> inline Float expm1(Float x) {
  Float limited = clamp(x, Float(kIsSingle<Float> ? -18 : -38), kExpLimit<Float>);
  Float k = nearestInteger(limited, Float(kLog2E)).value;
  Float head = fma(k, -kLn2<Float>.head, limited), r = fma(k, -kLn2<Float>.tail, head), series;
  if constexpr (kIsSingle<Float>)
    series = polynomial(r, 0.5f, 0.166666657f, 0.0416664779f, 0.0083335666f, 0.00139337312f,
                        0.000197436093f);
  else
    series = polynomial(r, 0.5, 0.16666666666666677, 0.04166666666666661, 0.008333333333321412,
                        0.0013888888888923838, 0.00019841269886707854, 2.4801587237525885e-05,
                        2.7557243590567746e-06, 2.755735277060766e-07, 2.510926474638161e-08,
                        2.088959122825267e-09);
  Float inverse = scale(Float(1), -lesser(k, Float(100))), first = 1 - inverse;
  Float lost = fma(k, -kLn2<Float>.tail, (1 - first) - inverse);
  return copysign(scale((first + head) + fma(r * r, series, lost), k), x);
}

} // namespace cucc::math
