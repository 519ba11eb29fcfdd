// Sines, cosines and tangents.
#pragma once

#include "base.h"
#include "sleef.h"

namespace cucc::math {

/// Returns the sine of an angle plus `quarters` + `more` quarter turns, from its sine and cosine.
/// `more` is apart so that the sine and the cosine of one angle share their test.
template <class Float>
inline Float turn(Float sine, Float cosine, Bits<Float> quarters, Bits<Float> more) {
  Float result = (quarters & 1) != more ? cosine : sine;
  return bitCast<Float>(bitsOf(result) ^ ((quarters + more) >> 1) << (8 * sizeof(Float) - 1));
}

/// π/2 in three parts. All are positive, so that subtracting none of them keeps a zero's sign.
template <class Float> struct HalfPi {
  static constexpr Float kFirst = kIsSingle<Float> ? 0x1.921fb4p+0 : 0x1.921fb54442d18p+0;
  static constexpr Float kSecond = kIsSingle<Float> ? 0x1.4442dp-24 : 0x1.1a62633145c06p-54;
  static constexpr Float kThird = kIsSingle<Float> ? 0x1.846988p-48 : 0x1.c1cd129024e09p-107;
};
constexpr double kTwoOverPi = 0x1.45f306dc9c883p-1;

/// Whether three parts of π/2 are too few to reduce `x`.
template <class Float> inline bool isHuge(Float x) {
  return fabs(x) > Float(kIsSingle<Float> ? 1e5 : 1e9);
}

/// An angle as `rest` + `quarters` * π/2.
template <class Float> struct ReducedAngle {
  Float rest;
  Bits<Float> quarters;
};
template <class Float> inline ReducedAngle<Float> reduce(Float x) {
  using Parts = HalfPi<Float>;
  auto [k, bits] = nearestInteger(x, Float(kTwoOverPi));
  return {fma(k, -Parts::kThird, fma(k, -Parts::kSecond, fma(k, -Parts::kFirst, x))), bits};
}

/// Returns the sine of `x` + `quarters` * π/2, for an `x` that is not huge and `quarters` of 0
/// or 1.
template <class Float> inline Float sineOfModerate(Float x, Bits<Float> quarters) {
  auto [r, bits] = reduce(x);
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
  return turn(fma(fma(sine, z, Float(0)), r, r), cosine, bits, quarters);
}

// The usual case is computed before the test, so that the optimiser can share the work between the
// sine and the cosine of one angle.
template <class Float> inline Float sin(Float x) {
  Float moderate = sineOfModerate(x, 0);
  if (isHuge(x)) [[unlikely]]
    return sleef::sin(x);
  return moderate;
}
template <class Float> inline Float cos(Float x) {
  Float moderate = sineOfModerate(x, 1);
  if (isHuge(x)) [[unlikely]]
    return sleef::cos(x);
  return moderate;
}

// A reciprocal can double the error of the series, so the series allows for what the reduction has
// lost.
template <class Float> inline Float tan(Float x) {
  using Parts = HalfPi<Float>;
  auto [k, bits] = nearestInteger(x, Float(kTwoOverPi));
  Float first = fma(k, -Parts::kFirst, x);
  Sum<Float> second = exactProduct(k, Parts::kSecond);
  Float r = first - second.head, z = r * r;
  Float lost = ((first - r) - second.head) - fma(k, Parts::kThird, second.tail), series;
  if constexpr (kIsSingle<Float>)
    series = polynomial(z, 0.333331048f, 0.133401588f, 0.0532981083f, 0.0248353425f, 0.00246891519f,
                        0.00977085903f);
  else
    series = longPolynomial(z, 0.3333333333333278, 0.1333333333341413, 0.05396825392688322,
                            0.021869489604185423, 0.008863219228343272, 0.0035922885284031367,
                            0.0014547611659249424, 0.0005950518098889928, 0.00022241665833312648,
                            0.00013645177117417264, -2.6284635571704913e-05, 8.936091185457278e-05,
                            -4.48280777418369e-05, 2.085178247646505e-05);
  Float tangent = r + fma(r * z, series, fma(lost, z, lost)), inverse = -1 / tangent;
  Float moderate = x == 0 ? x : bits & 1 ? inverse : tangent;
  if (isHuge(x)) [[unlikely]]
    return sleef::tan(x);
  return moderate;
}

/// Returns a tangent that is about as accurate as a quotient of a sine and a cosine, like a GPU's
/// intrinsic. The fraction is a Padé approximant.
inline float roughTan(float x) {
  auto [r, quarters] = reduce(x);
  float z = r * r, rise = r * polynomial(z, 1, -1.0f / 9, 1.0f / 945);
  float run = polynomial(z, 1, -4.0f / 9, 1.0f / 63);
  float moderate = (quarters & 1 ? -run : rise) / (quarters & 1 ? rise : run);
  if (isHuge(x)) [[unlikely]]
    return sleef::tan(x);
  return moderate;
}

/// Returns `x` less the nearest even integer, which is exact.
template <class Float> inline Float withinOneTurn(Float x) {
  return fma(rint(x / 2), Float(-2), x);
}

/// Returns the sine of `x` * π + `quarters` * π/2. One series would exceed float's bound of 1 ulp.
inline float sineOfHalfTurns(float x, uint32_t quarters) {
  x = withinOneTurn(x);
  auto [k, bits] = nearestInteger(x, 2);
  float r = fma(k, -0.5f, x), z = r * r;
  float sine = polynomial(z, -9.75709895e-08f, -5.16770792f, 2.54977179f, -0.589125752f);
  float cosine = polynomial(z, 1, -4.93480206f, 4.05869818f, -1.33481669f, 0.229557946f);
  return turn(fma(r, kPi<float>.head, r * sine), cosine, bits, quarters);
}
inline float sinpi(float x) {
  float result = sineOfHalfTurns(x, 0);
  return result == 0 ? copysign(0.0f, x) : result;
}
inline float cospi(float x) { return sineOfHalfTurns(x, 1) + 0; }

/// Returns sin(πr), for `r` within 1/2 of zero.
inline double sinpiOfReduced(double r) {
  double series = polynomial(r * r, 1.2166708059122134e-16, -5.167712780049969, 2.5501640398772816,
                             -0.5992645293183873, 0.08214588656492246, -0.007370430439875818,
                             0.00046629951780476027, -2.190278956731396e-05, 7.690970383317197e-07);
  return clamp(fma(r, kPi<double>.head, r * series), -1.0, 1.0);
}
inline double sinpi(double x) {
  double turn = withinOneTurn(fabs(x));
  double result = sinpiOfReduced(clamp(turn, -1 - turn, 1 - turn));
  return bitCast<double>(bitsOf(result) ^ (bitsOf(x) & bitsOf(-0.0)));
}
inline double cospi(double x) { return sinpiOfReduced(0.5 - fabs(withinOneTurn(x))); }

} // namespace cucc::math
