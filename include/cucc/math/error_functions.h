// The error function and its relatives. The rarer float forms compute in double.
#pragma once

#include "exponential.h"
#include "logarithms.h"

namespace cucc::math {

constexpr double kSqrtHalfTail = -0x1.bdd3413b26456p-55, kHalfSqrtPi = 0x1.c5bf891b4ef6bp-1;

// erf(x) is 1 - (1 - w / 8)^8, where w / x is smooth enough for one polynomial. Three squarings
// cost less than an exponential. The first two update w - x, which rounds less than w near zero.
template <class Float> inline Float erf(Float x) {
  Float size = lesser(fabs(x), Float(kIsSingle<Float> ? 3.93 : 5.93)), excess;
  if constexpr (kIsSingle<Float>)
    excess = size * polynomial(size, 0.128379166f, 0.557042778f, 0.016713338f, -0.0527166761f,
                               -0.00148878025f, 0.00410065986f, -0.000710340042f, 3.83253027e-05f);
  else
    excess = size *
             longPolynomial(size, 0.12837916709551256, 0.5570423008216404, 0.016720440616532606,
                            -0.052753905620066564, -0.0013885001762571057, 0.0039333231515946,
                            -0.0005191858272378831, -0.00011506415086397025, 8.27177190468922e-05,
                            -2.5324294861571405e-05, 2.571713016208807e-07, 3.6826869654248425e-06,
                            -1.7093206661347916e-06, 2.2088532635869556e-07, 1.7457715225851124e-07,
                            -1.39195201061309e-07, 5.826272787455103e-08, -1.7209897450143272e-08,
                            3.832422421306404e-09, -6.526266665343562e-10, 8.41611949857975e-11,
                            -7.978175351649892e-12, 5.250653618920601e-13, -2.1438412549495424e-14,
                            4.0895218999752526e-16);
  Float w = size + excess;
  excess = fma(w * (Float(-1) / 16), w, excess);
  w = size + excess;
  w = size + fma(w * (Float(-1) / 8), w, excess);
  return copysign(fma(w * (Float(-1) / 4), w, w), x);
}

/// Returns (1 + 2x) e^(x²) erfc(x) - 1, for x >= 0. The float form holds only while erfc(x) > 0.
inline float erfcExcess(float x) {
  float t = x / (x + 2);
  return t * polynomial(fma(t, 2.0f, -1.0f), 0.553956807f, -0.739484608f, 0.407421231f,
                        -0.0793151259f, -0.0290899128f, 0.0130047807f, 0.00425703265f,
                        -0.00172777462f, -0.000767817255f, 6.04424968e-05f);
}
inline double erfcExcess(double x) {
  double t = x / (x + 4);
  return t * longPolynomial(fma(t, 2.0, -1.0), 0.46599023725110506, -0.7452324709322293,
                            0.7759917751374534, -0.6397976666281419, 0.4377195345563165,
                            -0.2502538645574426, 0.11759313291807634, -0.043258101873133344,
                            0.010862633901218183, -0.0007986937117542432, -0.0007168536637435808,
                            0.0003183391512171475, -1.7093061667077824e-05, -3.170186094306491e-05,
                            9.25184160717851e-06, 2.160395690340344e-06, -1.564578168805396e-06,
                            -7.6530897889702e-08, 2.189860586087263e-07, -7.060730668499292e-09,
                            -2.5742362841789505e-08, 1.3471588804332963e-09,
                            1.8108262161482595e-09);
}

/// Returns e^(x²) erfc(x), for x >= 0.
inline double scaledErfc(double x) {
  return fma(erfcExcess(lesser(x, 0x1p60)), 0.5, 0.5) / (x + 0.5);
}

/// e^(x²) overflows above this, and erfc(x) is zero.
template <class Float> constexpr Float kErfcLimit = kIsSingle<Float> ? 10.24 : 27.38;

/// Returns e^(sign * x²), without the rounding error of the square.
template <class Float> inline Float expOfSquare(Float x, NotDeduced<Float> sign) {
  Float size = lesser(fabs(x), kErfcLimit<Float>);
  return expOfSum(exactProduct(sign * size, size));
}

template <class Float> inline Float erfc(Float x) {
  Float size = lesser(fabs(x), kErfcLimit<Float>);
  Float tail = (1 + erfcExcess(size)) / fma(size, Float(2), Float(1)) * expOfSquare(x, -1);
  return x < 0 ? 2 - tail : tail;
}

template <class Float> inline Float erfcx(Float x) {
  double positive = scaledErfc(fabs(x));
  return Float(x < 0 ? fma(expOfSquare(double(x), 1), 2.0, -positive) : positive);
}

inline float normcdf(float x) { return float(erfc(x * -kSqrtHalf) / 2); }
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
    step = scaledErfc(t) - complement * root * root;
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

} // namespace cucc::math
