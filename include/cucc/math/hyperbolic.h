// The hyperbolic functions and their inverses.
#pragma once

#include "exponential.h"
#include "logarithms.h"

namespace cucc::math {

/// Returns e^|x| / 2, even where e^|x| would overflow.
template <class Float> inline Float halfExp(Float x) {
  return scaledExp(lesser(fabs(x), kExpLimit<Float>), -1);
}

template <class Float> inline Float cosh(Float x) {
  Float half = halfExp(x);
  return half + Float(0.25) / half;
}

template <class Float> inline Float sinh(Float x) {
  Float z = x * x, size = fabs(x), half = halfExp(x), series;
  if constexpr (kIsSingle<Float>)
    series = polynomial(z, 0.166667178f, 0.00833022315f, 0.00020376638f);
  else
    series = polynomial(z, 0.16666666666666669, 0.00833333333333297, 0.00019841269841531204,
                        2.7557319130377533e-06, 2.5052126856493533e-08, 1.6057000481635067e-10,
                        7.765898998060102e-13);
  Float small = fma(series * z, size, size), large = half - Float(0.25) / half;
  return copysign(size < 1 ? small : large, x);
}

template <class Float> inline Float tanh(Float x) {
  Float z = x * x, size = fabs(x), series;
  if constexpr (kIsSingle<Float>)
    series =
        polynomial(z, -0.333332837f, 0.133314937f, -0.0537436567f, 0.0206510257f, -0.00571747357f);
  else
    series = longPolynomial(z, -0.33333333333333165, 0.13333333333313183, -0.05396825395979604,
                            0.02186948835629766, -0.008863233254927034, 0.0035921093327925847,
                            -0.0014557288916431754, 0.0005896051917858212, -0.00023790511036441374,
                            9.43188676567645e-05, -3.5237841375685386e-05, 1.1323934909283724e-05,
                            -2.65486777582911e-06, 3.2421091002827394e-07);
  Float small = fma(series * z, size, size);
  Float large = 1 - 2 / (scaledExp(lesser(2 * size, Float(40)), -0.0f) + 1);
  return copysign(size < Float(kIsSingle<Float> ? 0.625 : 0.875) ? small : large, x);
}

/// Returns ln(1 + excess), where `excess` is about 2x, and may have overflowed if `x` is large.
template <class Float> inline Float logOfAboutTwice(Float x, Float excess) {
  bool large = x > Float(0x1p60);
  return log1p(large ? x : excess, large ? 1 : 0);
}

template <class Float> inline Float asinh(Float x) {
  Float size = fabs(x), excess = fma(size, size / (1 + sqrt(fma(x, x, Float(1)))), size);
  return copysign(logOfAboutTwice(size, excess), x);
}

template <class Float> inline Float acosh(Float x) {
  Float t = x - 1, result = logOfAboutTwice(x, t + sqrt(fma(t, t, 2 * t)));
  return x < 1 ? kNaN<Float> : result;
}

template <class Float> inline Float atanh(Float x) {
  Float size = fabs(x);
  return copysign(log1p(2 * size / (1 - size)) / 2, x);
}

} // namespace cucc::math
