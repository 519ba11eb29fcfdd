// Logarithms. Each splits its argument into (1 + r) * 2^k, which also gives its special values.
#pragma once

#include "steps.h"

namespace cucc::math {

/// Returns ln(1 + r) + `addend`, for 1 + r from √½ to √2. The double form is 2 atanh(s), where
/// s = r / (2 + r).
inline Sum<float> logOfReduced(float r, float addend) {
  return {r, fma(polynomial(r, -0.5f, 0.333333313f, -0.250008225f, 0.200012267f, -0.166233554f,
                            0.142017663f, -0.131602004f, 0.127615556f, -0.0763444528f) *
                     r,
                 r, addend)};
}
/// Returns (2 atanh(s) - 2s) / s³, for z = s².
inline double atanhSeries(double z) {
  return polynomial(z, 0.6666666666666734, 0.399999999994151, 0.285714287423127,
                    0.22222198579647726, 0.1818356403452584, 0.15314057184249324,
                    0.147958896364364);
}
inline Sum<double> logOfReduced(double r, double addend) {
  // The series' first term, 2s, is computed as r - rs.
  double s = r / (2 + r), z = s * s;
  return {r, fma(s, fma(atanhSeries(z), z, -r), addend)};
}

/// Returns ln((1 + r) * 2^k) + `addend`, which is small.
template <class Float> inline Float logOfParts(Float r, Float k, NotDeduced<Float> addend) {
  // In float, the tail of ln(2) is too small to matter.
  if constexpr (!kIsSingle<Float>)
    addend = fma(k, kLn2<Float>.tail, addend);
  Sum<Float> fraction = logOfReduced(r, addend);
  return fma(k, kLn2<Float>.head, fraction.head + fraction.tail);
}

inline float log(float x) {
  float r = mantissaOf(x) - 1;
  return fma(exponentOf(x), kLn2<float>.head, logOfReduced(r, r).tail);
}
inline double log(double x) { return logOfParts(mantissaOf(x) - 1, exponentOf(x), -0.0); }

/// Returns ln(1 + x) + `doublings` * ln(2).
template <class Float> inline Float log1p(Float x, NotDeduced<Float> doublings = -0.0f) {
  Float sum = 1 + x, k = exponentOf(sum), r = mantissaOf(sum) - 1;
  Float lost = (x - (sum - 1)) / sum;
  // Near zero, `x` itself is the reduced argument. At -1 and infinity, `lost` is NaN.
  bool isReduced = both(x > Float(kSqrtHalf - 1), k == 0);
  lost = either(isReduced, isNaN(lost)) ? 0 : lost;
  return copysign(logOfParts(isReduced ? x : r, k + doublings, lost), x);
}

/// Returns ln(mantissa) * `factor` + `addend`, which is small.
inline double scaledLog(double mantissa, Sum<double> factor, double addend) {
  double r = mantissa - 1, s = r / (mantissa + 1), z = s * s;
  double remainder = fma(-s, r, fma(s, -2.0, r));
  double tail = fma(s, fma(atanhSeries(z), z, -remainder), remainder);
  return fma(s, 2 * factor.head, fma(tail, factor.head, fma(s, 2 * factor.tail, addend)));
}

inline float log2(float x) {
  float r = mantissaOf(x) - 1;
  float tail = r * polynomial(r, float(kLog2E - float(kLog2E)), -0.721347332f, 0.480898231f,
                              -0.360696584f, 0.288567483f, -0.239618689f, 0.204600632f,
                              -0.191054061f, 0.186170325f, -0.109961748f);
  return fma(r, float(kLog2E), tail) + exponentOf(x);
}
inline double log2(double x) {
  return scaledLog(mantissaOf(x), {kLog2E, 0x1.777d0ffda0d24p-56}, -0.0) + exponentOf(x);
}

/// Returns log2(x) with an absolute error of 2^-23 besides its rounding, like a GPU's intrinsic.
inline float roughLog2(float x) {
  float r = mantissaOf(x) - 1;
  return fma(polynomial(r, 1.44269478f, -0.721357167f, 0.480938643f, -0.360085696f, 0.286723554f,
                        -0.250102162f, 0.236795306f, -0.145534351f),
             r, exponentOf(x));
}

// The tails of log10(2) are positive here, so that an infinite exponent does not give NaN.
inline float log10(float x) {
  float r = mantissaOf(x) - 1, k = exponentOf(x);
  float tail =
      fma(r,
          polynomial(r, -0x1.5b235ep-27f, -0.217147186f, 0.144764796f, -0.108580746f, 0.0868674889f,
                     -0.0721275061f, 0.0615884103f, -0.0575458854f, 0.0560673177f, -0.0330569036f),
          k * 0x1.09f7ap-26f);
  return fma(k, 0x1.344134p-2f, fma(r, 0x1.bcb7b2p-2f, tail));
}
inline double log10(double x) {
  double k = exponentOf(x);
  return fma(k, 0x1.34413509f79fep-2,
             scaledLog(mantissaOf(x), {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57},
                       k * 0x1.e623e2566b02ep-55));
}

} // namespace cucc::math
