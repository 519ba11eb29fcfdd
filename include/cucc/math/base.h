// The helpers that the whole math library uses: exact operations on float and double, and
// polynomials.
//
// The library is compiled twice: into the runtime, and to IR that is inlined into kernels and
// vectorised. To vectorise well, it prefers selects to branches. To give the same bits everywhere,
// it is built without contraction and spells out every fma. Its polynomials are minimax fits.
#pragma once

#include "../device/rounding.h"

namespace cucc::math {

#define CUCC_EXACT(name)                                                                           \
  template <class Float, class... More> inline Float name(Float x, More... more) {                 \
    if constexpr (sizeof(Float) == 4)                                                              \
      return __builtin_##name##f(x, more...);                                                      \
    else                                                                                           \
      return __builtin_##name(x, more...);                                                         \
  }
CUCC_EXACT(ceil)
CUCC_EXACT(copysign)
CUCC_EXACT(fabs)
CUCC_EXACT(floor)
CUCC_EXACT(fma)
CUCC_EXACT(rint)
CUCC_EXACT(sqrt)
CUCC_EXACT(trunc)
#undef CUCC_EXACT

template <class Float> constexpr bool kIsSingle = sizeof(Float) == 4;
template <class Float> constexpr int kFractionBits = kIsSingle<Float> ? 23 : 52;
template <class Float> constexpr int kExponentBias = kIsSingle<Float> ? 127 : 1023;
template <class Float> constexpr Float kInfinity = __builtin_inff();
template <class Float> constexpr Float kNaN = __builtin_nanf("");

template <class Float> inline bool isNaN(Float x) { return __builtin_isunordered(x, x); }
template <class Float> inline bool isFinite(Float x) { return fabs(x) < kInfinity<Float>; }

/// Returns 2^exponent, which must be a normal number.
template <class Float> constexpr Float powerOfTwo(Bits<Float> exponent) {
  return bitCast<Float>((exponent + kExponentBias<Float>) << kFractionBits<Float>);
}
template <class Float> constexpr Float kLeastNormal = powerOfTwo<Float>(1 - kExponentBias<Float>);

// Unlike || and &&, these do not branch.
inline bool either(bool a, bool b) { return a || b; }
inline bool both(bool a, bool b) { return a && b; }

/// A number with more precision than a `Float`, as the sum of two.
template <class Float> struct Sum {
  Float head, tail;
};
template <class Float> constexpr Sum<Float> toSum(double head, double tail) {
  return {Float(head), Float(head - Float(head) + tail)};
}
template <class Float> inline Sum<Float> exactProduct(Float a, Float b) {
  return {a * b, fma(a, b, -(a * b))};
}
template <class Float> inline Sum<Float> operator*(Sum<Float> a, Float b) {
  Sum<Float> product = exactProduct(a.head, b);
  return {product.head, fma(a.tail, b, product.tail)};
}
template <class Float> inline Sum<Float> operator*(Sum<Float> a, Sum<Float> b) {
  Sum<Float> product = a * b.head;
  return {product.head, fma(a.head, b.tail, product.tail)};
}

constexpr double kLog2E = 0x1.71547652b82fep+0, kSqrtHalf = 0x1.6a09e667f3bcdp-1;
template <class Float>
constexpr Sum<Float> kPi = toSum<Float>(0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53);
template <class Float>
constexpr Sum<Float> kLog10Of2 = toSum<Float>(0x1.34413509f79ffp-2, -0x1.9dc1da994fd21p-59);
template <class Float>
constexpr Sum<Float> kLn2 = toSum<Float>(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56);
/// The head of this ln(2) is so short that its product with any exponent is exact.
template <class Float>
constexpr Sum<Float> kShortLn2 =
    kIsSingle<Float> ? Sum<Float>{0x1.62e4p-1f, 0x1.7f7d1cp-20f}
                     : Sum<Float>{Float(0x1.62e42fefa38p-1), Float(0x1.ef35793c7673p-45)};

/// Adding this constant rounds away a number's fraction, and leaves the integer in the low bits.
template <class Float> constexpr Float kShifter = powerOfTwo<Float>(kFractionBits<Float>) * 1.5f;

/// An integer, both as a floating-point value and in two's complement.
template <class Float> struct RoundedInteger {
  Float value;
  Bits<Float> bits;
};

/// Rounds `x * scale` to an integer. The product's magnitude must be far below 2^kFractionBits.
template <class Float>
inline RoundedInteger<Float> nearestInteger(Float x, NotDeduced<Float> scale) {
  Float shifted = fma(x, scale, kShifter<Float>);
  return {shifted - kShifter<Float>, bitsOf(shifted) - bitsOf(kShifter<Float>)};
}

/// Evaluates the polynomial whose coefficients follow, from the constant term up.
template <class Float, class... Higher>
inline Float polynomial(Float x, NotDeduced<Float> constant, Higher... higher) {
  if constexpr (sizeof...(higher) == 0)
    return constant;
  else
    return fma(polynomial(x, higher...), x, constant);
}

/// Evaluates the polynomial that has the first, third, fifth... of the coefficients.
template <class Float, class... Higher>
inline Float everyOther(Float x, Float constant, Float /*skipped*/ = 0, Higher... higher) {
  if constexpr (sizeof...(higher) == 0)
    return constant;
  else
    return fma(everyOther(x, higher...), x, constant);
}

/// Like polynomial, but in two chains that run side by side. The two largest terms are left out of
/// them, which keeps the rounding error as small.
template <class... Higher>
inline double longPolynomial(double x, double constant, double linear, double quadratic,
                             Higher... higher) {
  double rest = fma(everyOther(x * x, higher...), x, everyOther(x * x, quadratic, higher...));
  return polynomial(x, constant, linear, rest);
}

} // namespace cucc::math

/// Starts the definition of a function that cucc/device/math_tables.h lists.
#define CUCC_MATH(Result, name)                                                                    \
  extern "C" __attribute__((visibility("default"))) Result __cucc_math_##name
