// Exponentials, logarithms, powers and hyperbolic functions.
#pragma once

#include "base.h"
#include "sleef.h"

namespace cucc::math {

using sleef::atanh, sleef::cbrt, sleef::exp10, sleef::exp2, sleef::expm1, sleef::log10, sleef::log2,
    sleef::tanh;

constexpr double kLn2 = 0x1.62e42fefa39efp-1, kLog2E = 0x1.71547652b82fep+0;
/// ln 2 minus its value as a `Float`.
template <class Float>
constexpr Float kLn2Tail = kIsSingle<Float> ? -0x1.05c61p-29 : 0x1.abc9e3b39803fp-56;

/// Returns x * 2^exponent, for `x` near 1. It multiplies in two steps, so that the result can
/// overflow or be denormal.
template <class Float> inline Float scaleWidely(Float x, Bits<Float> exponent) {
  // A logical shift also halves a negative exponent, because powerOfTwo drops the high bits, where
  // it differs from an arithmetic shift.
  Bits<Float> half = exponent >> 1;
  return x * powerOfTwo<Float>(half) * powerOfTwo<Float>(exponent - half);
}

/// Returns e^r, for `r` within ln(2) / 2 of zero.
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

template <class Float> inline Float exp(Float x) {
  constexpr Float kLimit = kIsSingle<Float> ? 105 : 750;
  x = clamp(x, -kLimit, kLimit);
  RoundedInteger<Float> k = nearestInteger(x, Float(kLog2E));
  Float r = fma(k.value, -kLn2Tail<Float>, fma(k.value, Float(-kLn2), x));
  return scaleWidely(expOfReduced(r), k.bits);
}

inline float exp2(float x) {
  x = clamp(x, -152.0f, 152.0f);
  RoundedInteger<float> k = nearestInteger(x, 1);
  return scaleWidely(polynomial(x - k.value, 1, 0.693147182f, 0.240226477f, 0.0555033237f,
                                0.00961843599f, 0.00133988552f, 0.000153536748f),
                     k.bits);
}

/// Returns 2^x to 34 bits, for results within the range of float.
inline double roughExp2(double x) {
  x = clamp(x, -300.0, 300.0);
  RoundedInteger<double> k = nearestInteger(x, 1);
  return polynomial(x - k.value, 1, 0.6931471807033889, 0.2402265106608128, 0.055504103687692916,
                    0.009618038187353961, 0.0013333933142027964, 0.00015466741655191328,
                    1.5196556385650034e-05) *
         powerOfTwo<double>(k.bits);
}

inline float exp10(float x) { return float(roughExp2(x * 0x1.a934f0979a371p+1)); }

/// A positive number as (1 + offset) * 2^exponent, with 1 + offset within a factor √2 of 1.
template <class Float> struct Logarithm {
  Float offset, exponent;
};

template <class Float> inline Logarithm<Float> splitNormal(Float x) {
  constexpr Bits<Float> kStart = bitsOf(Float(0x1.6a09e667f3bcdp-1));
  constexpr Bits<Float> kFraction = (Bits<Float>(1) << kFractionBits<Float>)-1;
  constexpr Float kShifter = powerOfTwo<Float>(kFractionBits<Float>);
  Bits<Float> bits = bitsOf(x) + (bitsOf(Float(1)) - kStart);
  // AVX2 cannot convert 64-bit integers, so the exponent is converted by placing it in the fraction
  // of a constant.
  Float biased = bitCast<Float>(bits >> kFractionBits<Float> | bitsOf(kShifter));
  return {bitCast<Float>((bits & kFraction) + kStart) - 1,
          biased - (kShifter + kExponentBias<Float>)};
}

template <class Float> inline Logarithm<Float> split(Float x) {
  bool denormal = x < kLeastNormal<Float>;
  Logarithm<Float> parts = splitNormal(denormal ? x * Float(0x1p60) : x);
  return {parts.offset, parts.exponent - (denormal ? Float(60) : Float(0))};
}

/// Returns `result` if `x` is positive and finite, and otherwise the special value that every
/// logarithm has there.
template <class Float> inline Float logarithmOrSpecial(Float x, Float result) {
  result = x < kInfinity<Float> ? result : x;
  Float special = x == 0 ? -kInfinity<Float> : kNaN<Float>;
  return x > 0 ? result : special;
}

inline float log(float x) {
  auto [r, k] = split(x);
  float fraction =
      fma(polynomial(r, -0.5f, 0.333333313f, -0.250008225f, 0.200012267f, -0.166233554f,
                     0.142017663f, -0.131602004f, 0.127615556f, -0.0763444528f) *
              r,
          r, r);
  return logarithmOrSpecial(x, fma(k, float(kLn2), fraction));
}

inline float log2(float x) {
  auto [r, k] = split(x);
  float tail = r * polynomial(r, float(kLog2E - float(kLog2E)), -0.721347332f, 0.480898231f,
                              -0.360696584f, 0.288567483f, -0.239618689f, 0.204600632f,
                              -0.191054061f, 0.186170325f, -0.109961748f);
  return logarithmOrSpecial(x, fma(r, float(kLog2E), tail) + k);
}

// This uses log(1 + r) = 2 atanh(s), where s = r / (2 + r). The series' first term, 2s, is computed
// as r - rs.
inline double log(double x) {
  auto [r, k] = split(x);
  double s = r / (2 + r), z = s * s;
  double tail = fma(s,
                    fma(polynomial(z, 0.6666666666666734, 0.399999999994151, 0.285714287423127,
                                   0.22222198579647726, 0.1818356403452584, 0.15314057184249324,
                                   0.147958896364364),
                        z, -r),
                    k * kLn2Tail<double>);
  return logarithmOrSpecial(x, fma(k, kLn2, r + tail));
}

/// Returns the base-2 logarithm of a float, to 37 bits.
inline double roughLog2(float x) {
  auto [r, k] = splitNormal(double(x));
  double s = r / (2 + r);
  return logarithmOrSpecial<double>(
      x, fma(s,
             polynomial(s * s, 2.885390081790077, 0.9617966733531625, 0.5770835828452995,
                        0.41167284432751394, 0.34072779275668935),
             k));
}

inline float log10(float x) { return float(roughLog2(x) * 0x1.34413509f79ffp-2); }

template <class Float> inline Float log1p(Float x) {
  return x > Float(1e30) ? log(x) : sleef::log1p(x);
}

// Squaring is by far the commonest use of pow. When y is a constant, the test folds away.
inline double pow(double x, double y) { return y == 2 ? x * x : sleef::pow(x, y); }

inline float pow(float x, float y) {
  if (y == 2)
    return x * x;
  float result = float(roughExp2(y * roughLog2(fabs(x))));
  result = y == 0 || x == 1 || (x == -1 && fabs(y) == kInfinity<float>) ? 1 : result;
  bool whole = trunc(y) == y, odd = whole && trunc(y / 2) != y / 2;
  result = odd ? copysign(result, x) : result;
  return !whole && x < 0 && isFinite(x) ? kNaN<float> : result;
}

inline float tanh(float x) {
  float z = x * x, size = fabs(x);
  float small = fma(
      polynomial(z, -0.333332837f, 0.133314937f, -0.0537436567f, 0.0206510257f, -0.00571747357f) *
          z,
      size, size);
  float large = 1 - 2 / (exp(2 * size) + 1);
  return copysign(size < 0.625f ? small : large, x);
}

/// Returns e^|x| / 2 for an `x` beyond the range of SLEEF's sinh and cosh, where e^|x| itself may
/// overflow.
template <class Float> inline Float halfOfLargeExp(Float x) {
  constexpr Float kHead = kIsSingle<Float> ? 0x1.62e4p-1 : 0x1.62e42fefap-1;
  constexpr Float kTail = Float(kLn2 - kHead + kLn2Tail<double>);
  Float result = exp(fabs(x) - kHead);
  return result < kInfinity<Float> ? fma(result, -kTail, result) : result;
}
template <class Float> inline bool isLargeForSleef(Float x) {
  return fabs(x) > (kIsSingle<Float> ? 88 : 709);
}
template <class Float> inline Float cosh(Float x) {
  return isLargeForSleef(x) ? halfOfLargeExp(x) : sleef::cosh(x);
}
template <class Float> inline Float sinh(Float x) {
  return isLargeForSleef(x) ? copysign(halfOfLargeExp(x), x) : sleef::sinh(x);
}

// SLEEF squares the argument, so a large argument would overflow.
template <class Float> inline Float acosh(Float x) {
  return x > Float(1e18) ? log(x) + Float(kLn2) : sleef::acosh(x);
}
template <class Float> inline Float asinh(Float x) {
  return fabs(x) > Float(1e18) ? copysign(log(fabs(x)) + Float(kLn2), x) : sleef::asinh(x);
}

template <class Float> inline Float rsqrt(Float x) { return 1 / sqrt(x); }

inline float rcbrt(float x) { return copysign(float(roughExp2(roughLog2(fabs(x)) / -3)), x); }
inline double rcbrt(double x) {
  double estimate = 1 / cbrt(x), square = estimate * estimate;
  // Refine with one Newton step. The residual includes the rounding errors of its products.
  double scaled = x * estimate;
  double residual = fma(-scaled, square, 1.0) - fma(x, estimate, -scaled) * square -
                    fma(estimate, estimate, -square) * scaled;
  return isFinite(residual) ? fma(estimate, residual / 3, estimate) : estimate;
}

} // namespace cucc::math
