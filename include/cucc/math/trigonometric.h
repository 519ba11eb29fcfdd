// Sines and cosines. The other trigonometric functions are SLEEF's.
#pragma once

#include "base.h"
#include "sleef.h"

namespace cucc::math {

using sleef::acos, sleef::asin, sleef::atan, sleef::atan2, sleef::tan;

/// Returns the sine of `r` + `quarters` * π/2, for `r` within π/4 of zero.
template <class Float> inline Float sineInQuadrant(Float r, Bits<Float> quarters) {
  Float z = r * r, sine, cosine;
  if constexpr (kIsSingle<Float>) {
    sine = polynomial(z, -0.166666538f, 0.00833212212f, -0.000195095796f);
    cosine = polynomial(z, 1, -0.5f, 0.0416666456f, -0.00138872932f, 2.44297589e-05f);
  } else {
    sine = polynomial(z, -0.16666666666666627, 0.008333333333321058, -0.00019841269828681728,
                      2.7557313288741857e-06, -2.5050693273221113e-08, 1.589294922251936e-10);
    cosine =
        polynomial(z, 1, -0.5, 0.04166666666666659, -0.0013888888888872277, 2.480158728828575e-05,
                   -2.755731399557709e-07, 2.087567343219988e-09, -1.1357004690538194e-11);
  }
  // Adding +0 to the product keeps the sign of a zero `r`.
  sine = fma(fma(sine, z, Float(0)), r, r);
  Float result = quarters & 1 ? cosine : sine;
  return bitCast<Float>(bitsOf(result) ^ (quarters >> 1) << (8 * sizeof(Float) - 1));
}

/// Returns the sine of `x` + `quarters` * π/2. `x` must be small enough that range reduction with a
/// three-part π/2 is accurate.
template <class Float> inline Float sineOfModerate(Float x, Bits<Float> quarters) {
  constexpr Float kHalfPi[] = {Float(0x1.921fb54442d18p+0),
                               Float(kIsSingle<Float> ? -0x1.777a5cp-25 : 0x1.1a62633145c07p-54),
                               Float(kIsSingle<Float> ? -0x1.ee59dap-50 : -0x1.f1976b7ed8fbcp-110)};
  RoundedInteger<Float> k = nearestInteger(x, Float(0x1.45f306dc9c883p-1));
  Float r = fma(k.value, -kHalfPi[2], fma(k.value, -kHalfPi[1], fma(k.value, -kHalfPi[0], x)));
  return sineInQuadrant(x == 0 ? x : r, k.bits + quarters);
}

template <class Float> inline bool isHuge(Float x) {
  return __builtin_expect(fabs(x) > Float(kIsSingle<Float> ? 1e5 : 1e9), 0);
}
// The usual case is computed before the test, so that the optimiser can share the work between the
// sine and the cosine of one angle.
template <class Float> inline Float sin(Float x) {
  Float moderate = sineOfModerate(x, 0);
  return isHuge(x) ? sleef::sin(x) : moderate;
}
template <class Float> inline Float cos(Float x) {
  Float moderate = sineOfModerate(x, 1);
  return isHuge(x) ? sleef::cos(x) : moderate;
}

/// Reduces `x` modulo 2, exactly, because SLEEF's sinpi and cospi cover only moderate arguments.
template <class Float> inline Float moduloTwo(Float x) { return copysign(x - 2 * trunc(x / 2), x); }
template <class Float> inline Float sinpi(Float x) {
  Float result = sleef::sinpi(moduloTwo(x));
  return result == 0 ? copysign(result, x) : result;
}
template <class Float> inline Float cospi(Float x) { return sleef::cospi(moduloTwo(x)) + 0; }

} // namespace cucc::math
