// The inverse trigonometric functions. Each is some quarter turns plus an odd series.
#pragma once

#include "base.h"

namespace cucc::math {

/// Returns `quarters` * π/2 + t + t * z * `series`.
template <class Float>
inline Float angleOf(NotDeduced<Float> quarters, Float t, Float z, Float series) {
  return fma(quarters, kPi<Float>.head / 2, t) +
         fma(t * z, series, quarters * (kPi<Float>.tail / 2));
}

/// Returns (asin(s) - s) / s³, for z = s² up to 1/4.
inline float arcsineSeries(float z) {
  return polynomial(z, 0.166667536f, 0.0749525279f, 0.0454759188f, 0.0241527222f, 0.0422107838f);
}
inline double arcsineSeries(double z) {
  return longPolynomial(z, 0.16666666666665383, 0.07500000000342862, 0.04464285682364519,
                        0.030381959324396267, 0.022371753686954824, 0.017359768689317826,
                        0.013884621605636641, 0.012173133328215817, 0.006511456682153045,
                        0.019572334572465617, -0.016291733327823965, 0.03195744709815274);
}

/// Returns (atan(t) - t) / t³, for z = t² up to 1.
inline float arctangentSeries(float z) {
  return polynomial(z, -0.333331525f, 0.199937657f, -0.142109826f, 0.106656767f, -0.0755144656f,
                    0.0432021469f, -0.016361624f, 0.00291904667f);
}
inline double arctangentSeries(double z) {
  return longPolynomial(z, -0.33333333333333065, 0.1999999999995105, -0.1428571428255432,
                        0.11111111006467153, -0.09090906993750766, 0.07692279736994079,
                        -0.06666403256497977, 0.05880523210117064, -0.052534986228511556,
                        0.04722256107673459, -0.04219009002565129, 0.036638504698381855,
                        -0.02989853193662654, 0.021978384043151694, -0.013894524962582375,
                        0.007192264152886252, -0.002882750858218403, 0.0008305606068254465,
                        -0.00015199674666142269, 1.3208703787888398e-05);
}

// Above 1/2, these two use acos(x) = 2 asin(s), where s² = (1 - x) / 2.
template <class Float> inline Float asin(Float x) {
  Float size = fabs(x), rest = fma(size, Float(-0.5), Float(0.5)), chord = -2 * sqrt(rest);
  bool large = size > Float(0.5);
  Float z = lesser(x * x, rest);
  return copysign(angleOf(large ? 1 : 0, large ? chord : size, z, arcsineSeries(z)), x);
}
template <class Float> inline Float acos(Float x) {
  Float size = fabs(x), rest = fma(size, Float(-0.5), Float(0.5)), chord = 2 * sqrt(rest);
  bool large = size > Float(0.5);
  Float z = lesser(x * x, rest), side = copysign(Float(1), x);
  return angleOf(large ? 1 - side : 1, large ? copysign(chord, x) : -x, z, arcsineSeries(z));
}

inline float atan(float x) {
  float size = fabs(x), inverse = -1 / size;
  bool steep = size > 1;
  float t = steep ? inverse : size, z = t * t;
  return copysign(angleOf(steep ? 1 : 0, t, z, arctangentSeries(z)), x);
}
// Turning the vector (1, |x|) back by 0, π/4 or π/2 leaves a slope of at most 1/2, whose series is
// much shorter.
inline double atan(double x) {
  double size = fabs(x), sine = size > 0.5 ? 1 : 0, cosine = size > 2 ? 0 : 1;
  double t = ((size > 2 ? 0 : size) - sine) / (cosine + (size > 0.5 ? size : 0)), z = t * t;
  double series = polynomial(z, -0.33333333333332993, 0.19999999999905632, -0.14285714276586756,
                             0.11111110667641548, -0.09090896430442778, 0.07692076624683081,
                             -0.06663836585773449, 0.05858464366723681, -0.0512270083733753,
                             0.04188353732913956, -0.027463194251636187, 0.01013570729681964);
  return copysign(angleOf((size > 0.5 ? 0.5 : 0) + (size > 2 ? 0.5 : 0), t, z, series), x);
}

template <class Float> inline Float atan2(Float y, Float x) {
  Float rise = fabs(y), run = fabs(x), side = copysign(Float(1), x);
  bool steep = rise > run;
  Float ratio = (steep ? -run : rise) / (steep ? rise : run);
  // Two zeros or two infinities have no quotient.
  Float t = (rise == run ? Float(rise > 0 ? 1 : 0) : ratio) * side, z = t * t;
  return copysign(angleOf(steep ? 1 : 1 - side, t, z, arctangentSeries(z)), y);
}

} // namespace cucc::math
