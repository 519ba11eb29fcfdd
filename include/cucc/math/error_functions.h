// The error function, its relatives, and the gamma functions. Most float forms compute in double,
// with about 27 correct bits.
#pragma once

#include "exponential.h"

namespace cucc::math {

using sleef::erf;

constexpr double kSqrtHalf = 0x1.6a09e667f3bcdp-1, kSqrtHalfTail = -0x1.bdd3413b26456p-55;
constexpr double kHalfSqrtPi = 0x1.c5bf891b4ef6bp-1;

inline float erf(float x) {
  float size = lesser(fabs(x), 4.0f);
  float small = fma(polynomial(size * size, 0.128379166f, -0.37612626f, 0.112836003f,
                               -0.0268544443f, 0.00518953428f, -0.00080208329f, 7.8890931e-05f),
                    size, size);
  float large =
      1 - exp2(size * polynomial(size, -1.62842405f, -0.915812731f, -0.15411602f, 0.0350085199f,
                                 -0.00559756067f, 0.000549800228f, -2.45963074e-05f));
  return copysign(size < 1 ? small : large, x);
}

/// Returns e^(x²) erfc(x) for x >= 0, to the precision of `Float`.
/// The polynomial approximates (1 + 2x) e^(x²) erfc(x) - 1.
template <class Float> inline double scaledErfc(double x) {
  double q = 1 - 8 / (x + 4), excess;
  if constexpr (kIsSingle<Float>)
    excess = polynomial(q, 0.23299511685719376, -0.13962109093495373, 0.0153798146947916,
                        0.06809626956168556, -0.10104151220770427, 0.0937396491814651,
                        -0.06631648125179242, 0.0371417802407279, -0.016235538384414445,
                        0.005080906096784917, -0.0007044032199811321, -0.0002479279936248956,
                        0.00011258705966439758);
  else
    excess = polynomial(x < 4 ? (x - 4) / (x + 4) : q, 0.2329951186255525, -0.1396211168405623,
                        0.015379652102619304, 0.06809705425467008, -0.10103906603628605,
                        0.09373283499906855, -0.06633036581246048, 0.03716751552686758,
                        -0.016197734057139465, 0.005031970065569319, -0.0007577732766116952,
                        -0.00019925713807733385, 0.00015062154529700398, -2.4397768803088225e-05,
                        -1.1221418932894515e-05, 5.7066428694240655e-06, 2.9218319427281873e-07,
                        -8.211369643579117e-07, 7.724954363941185e-08, 1.0636882177141895e-07,
                        -2.0413942303055817e-08, -1.2358988490914513e-08, 3.113505559951843e-09,
                        9.332851475903884e-10, -2.5658311936687973e-10);
  return fma(excess, 0.5, 0.5) / (x + 0.5);
}

/// Returns e^(sign * x²), corrected for the rounding error of the square.
inline double expOfSquare(double x, double sign) {
  double square = x * x, result = exp(sign * square);
  return result > 0 && isFinite(result) ? fma(result, sign * fma(x, x, -square), result) : result;
}

inline double roughErfc(double x) {
  double tail = scaledErfc<float>(fabs(x)) * roughExp2(x * x * -kLog2E);
  return x < 0 ? 2 - tail : tail;
}
inline float erfc(float x) { return float(roughErfc(x)); }
inline double erfc(double x) {
  // SLEEF loses accuracy as the result nears the denormals.
  return x > 26 ? scaledErfc<double>(x) * expOfSquare(x, -1) : sleef::erfc(x);
}

template <class Float> inline Float erfcx(Float x) {
  double positive = scaledErfc<Float>(fabs(x));
  return Float(x < 0 ? fma(expOfSquare(x, 1), 2.0, -positive) : positive);
}

inline float normcdf(float x) { return float(roughErfc(x * -kSqrtHalf) / 2); }
inline double normcdf(double x) {
  x = clamp(x, -40.0, 40.0);
  double t = x * -kSqrtHalf, lost = fma(x, -kSqrtHalf, -t) - x * kSqrtHalfTail;
  // In the tail, erfc magnifies the error of its argument by 2t.
  double result = erfc(t) / 2;
  return t > 1 ? fma(result, -2 * t * lost, result) : result;
}

/// Returns the inverse of erf at `x`, to 27 bits. `complement` is 1 - |x|. It is a separate
/// argument because the caller may know it more exactly than `x`.
inline double roughErfinv(double x, double complement) {
  double w = -log(complement * (2 - complement));
  if (w < 6.25)
    return x * polynomial(w - 3.125, 1.6536545671618457, 0.2401581668714855, -0.006033705957122221,
                          -0.0007406671440573778, 0.00018677800788561154, -1.3905913624985507e-05,
                          -1.3852928555680556e-06, 4.302215307330571e-07, -2.5031892175946535e-08,
                          -5.085172452985166e-09, 6.729790964178119e-10, 1.8096880068338786e-11);
  double s = sqrt(w);
  return x * s *
         polynomial(1 / s - 0.25, 0.9599459573800359, -0.19818829615837566, 0.08060277393089159,
                    0.5662353493895301, -0.5559336489224485, 5.743347267332567, 34.270532894539535,
                    80.99827251171665, -638.2575773561111, -3498.389064231453, 770.8070344368991,
                    40341.24373015704, 78870.49017204651, 45484.48164090323);
}

/// Refines roughErfinv to the precision of a double, with one step of Halley's method.
inline double refinedErfinv(double x, double complement) {
  double t = roughErfinv(fabs(x), complement);
  if (!isFinite(t))
    return x * t;
  double step;
  if (complement > 0.5) {
    step = (fabs(x) - erf(t)) * exp(t * t);
  } else {
    double root = exp(t * t / 2);
    step = scaledErfc<double>(t) - complement * root * root;
  }
  step *= kHalfSqrtPi;
  return copysign(t + step / (1 - t * step), x);
}

template <class Float> inline double inverseErf(double x, double complement) {
  return kIsSingle<Float> ? roughErfinv(x, complement) : refinedErfinv(x, complement);
}
template <class Float> inline double inverseErfc(double y) {
  return inverseErf<Float>(1 - y, lesser(y, 2 - y));
}

template <class Float> inline Float erfinv(Float x) {
  return Float(inverseErf<Float>(x, 1 - fabs(double(x))));
}
template <class Float> inline Float erfcinv(Float y) { return Float(inverseErfc<Float>(y)); }
template <class Float> inline Float normcdfinv(Float p) {
  return Float(0 - inverseErfc<Float>(2 * double(p)) * (2 * kSqrtHalf));
}

// SLEEF's float forms overflow and underflow too early, so both types compute in double.
template <class Float> inline Float lgamma(Float x) { return Float(sleef::lgamma(double(x))); }
template <class Float> inline Float tgamma(Float x) { return Float(sleef::tgamma(double(x))); }

} // namespace cucc::math
