// Powers and roots. A result that is a small integer is exact, since programs truncate pow(10, 2).
#pragma once

#include "exponential.h"

namespace cucc::math {

/// pow magnifies the error of its logarithm by the exponent. Up to this one, roughHalfLog will do.
constexpr float kModerateExponent = 64;

/// A positive number as m * 2^k, where ln(m) / 2 = atanh(s) = s + s³/3 + ...
template <class Float> struct AtanhArgument {
  Float k, s;
  /// Rounding has taken remainder * inverse from s, which is (m - 1) / (m + 1).
  Float remainder, inverse;
};
template <class Float> inline AtanhArgument<Float> atanhArgument(Float x) {
  Float mantissa = mantissaOf(x), r = mantissa - 1, inverse = 1 / (mantissa + 1), s = r * inverse;
  return {exponentOf(x), s, fma(-s, r, fma(s, Float(-2), r)), inverse};
}

/// Returns ln(x) / 2, with an absolute error of about a hundredth of an ulp of 1.
template <class Float> inline Sum<Float> roughHalfLog(Float x) {
  auto [k, s, remainder, inverse] = atanhArgument(x);
  Float z = s * s, series;
  if constexpr (kIsSingle<Float>)
    series = polynomial(z, 0.333334088f, 0.199867561f, 0.149816617f);
  else
    series = polynomial(z, 0.33333333333334053, 0.19999999999505477, 0.1428571440954489,
                        0.11111095796513788, 0.09091946874012866, 0.07653135837854816,
                        0.0743431962194546);
  Float head = fma(k, kShortLn2<Float>.head / 2, s);
  Float tail = fma(k, kShortLn2<Float>.tail / 2, fma(k, kShortLn2<Float>.head / 2, -head) + s);
  return {head, fma(s * z, series, fma(remainder, fma(inverse, z, inverse), tail))};
}

/// Returns ln(x) / 2, with 10 more bits than a `Float` has.
template <class Float> inline Sum<Float> preciseHalfLog(Float x) {
  constexpr Sum<Float> kThird = toSum<Float>(0x1.5555555555555p-2, 0x1.5555555555555p-56);
  auto [k, s, remainder, inverse] = atanhArgument(x);
  Sum<Float> square = exactProduct(s, s), cube = square * s;
  Float z = square.head, series;
  if constexpr (kIsSingle<Float>)
    series = polynomial(z, kThird.tail, 0.200000763f, 0.142735481f, 0.117096975f);
  else
    series = polynomial(z, kThird.tail, 0.2000000000000113, 0.14285714285048623, 0.1111111126015047,
                        0.09090892168242254, 0.07693379327942278, 0.06628394251900709,
                        0.06598294019845358);

  Float fraction = fma(cube.head, kThird.head, s);
  Float head = fma(k, kShortLn2<Float>.head / 2, fraction);
  Float tail = fma(cube.tail, kThird.head, fma(cube.head, kThird.head, s - fraction));
  // The derivative of atanh is 1 + z + z² + ...
  tail = fma(remainder, fma(inverse, fma(z, z, z), inverse), tail);
  tail += fma(k, kShortLn2<Float>.head / 2, -head) + fraction;
  return {head, fma(cube.head, series, fma(k, kShortLn2<Float>.tail / 2, tail))};
}

/// Returns x^y from ln(x) / 2. It is NaN where that or the result is far out of range.
template <class Float> inline Float powerFromHalfLog(Sum<Float> halfLog, Float y) {
  Sum<Float> logarithm = halfLog * (2 * y);
  Float power = expOfSum(logarithm);
  return fabs(logarithm.head) <= kExpLimit<Float> ? power : bitCast<Float>(~Bits<Float>(0));
}

/// Returns x^y, given `size`, which is what powerFromHalfLog gives for |x|.
template <class Float> inline Float withSpecialCases(Float x, Float y, Float size) {
  Float extreme = (fabs(x) > 1) == (y > 0) ? kInfinity<Float> : 0;
  size = both(isNaN(size), !__builtin_isunordered(x, y)) ? extreme : size;
  size = either(x == 1, both(x == -1, !isNaN(y))) ? 1 : size;
  bool whole = trunc(y) == y, odd = both(whole, trunc(y / 2) != y / 2);
  Float result = copysign(size, odd ? x : 1);
  return both(!whole, both(x<0, x> - kInfinity<Float>)) ? kNaN<Float> : result;
}

inline double choose(bool first, double a, double b) { return first ? a : b; }
inline Sum<double> choose(bool first, Sum<double> a, Sum<double> b) {
  return {choose(first, a.head, b.head), choose(first, a.tail, b.tail)};
}

/// Returns base^|n|, for a whole `n` below 8 in magnitude. `Number` is double or a Sum.
template <class Number>
[[gnu::always_inline]] inline Number repeatedProduct(Number base, Number one, double n) {
  uint64_t bits = nearestInteger(fabs(n), 1).bits;
  Number power = choose(bits & 4, base, one);
  power = power * power;
  power = choose(bits & 2, power * base, power);
  power = power * power;
  return choose(bits & 1, power * base, power);
}

/// Returns x^n, for a whole `n` below 8 in magnitude. The products have twice the precision.
[[gnu::always_inline]] inline float wholePower(float x, float n) {
  return float(repeatedProduct<double>(n < 0 ? 1.0 / x : x, 1, n));
}
[[gnu::always_inline]] inline double wholePower(double x, double n) {
  Sum<double> base = {x, 0};
  if (n < 0) {
    double inverse = 1 / x;
    base = {inverse, fma(-inverse, x, 1.0) * inverse};
  }
  Sum<double> power = repeatedProduct(base, {1, 0}, n);
  // The tail of an infinite power is NaN, and that of a zero would lose its sign.
  double sum = power.head + power.tail;
  return sum < 0 || sum > 0 ? sum : power.head;
}

/// Returns x^y, for a `y` that is a multiple of 1/2 and below 8 in magnitude.
template <class Float> [[gnu::always_inline]] inline Float simplePower(Float x, Float y) {
  if (y == 2)
    return x * x;
  Float power = wholePower(x, trunc(y));
  if (trunc(y) == y)
    return power;
  Float root = sqrt(x == -kInfinity<Float> ? -x : x);
  return fabs(y > 0 ? power * root : power / root);
}

// These parts of pow are long. A kernel that repeats them many times shares one copy, so
// codegen/portable/ShareFormulas.cpp looks for their symbols.
#define CUCC_FORMULA(Float, name, parameters, arguments, ...)                                      \
  extern "C" inline Float __cucc_formula_##name##_##Float parameters { return __VA_ARGS__; }       \
  inline Float name parameters { return __cucc_formula_##name##_##Float arguments; }
#define CUCC_FORMULAS(Float)                                                                       \
  CUCC_FORMULA(Float, moderatePower, (Float x, Float y), (x, y),                                   \
               powerFromHalfLog(roughHalfLog(fabs(x)), y))                                         \
  CUCC_FORMULA(Float, unusualPower, (Float x, Float y, Float size), (x, y, size),                  \
               withSpecialCases(x, y, size))                                                       \
  CUCC_FORMULA(Float, precisePower, (Float x, Float y), (x, y),                                    \
               withSpecialCases(x, y, powerFromHalfLog(preciseHalfLog(fabs(x)), y)))               \
  CUCC_FORMULA(Float, simpleOrPrecisePower, (Float x, Float y), (x, y),                            \
               both(trunc(2 * y) == 2 * y, fabs(y) < 8) ? simplePower(x, y) : precisePower(x, y))
CUCC_FORMULAS(float)
CUCC_FORMULAS(double)
#undef CUCC_FORMULAS
#undef CUCC_FORMULA

// Most exponents are small constants, and then only a few operations remain. An exponent that
// varies is seldom simple.
template <class Float> inline Float pow(Float x, Float y) {
  // A simple exponent has at most four significant bits, which is quicker to test.
  bool isShort = (bitsOf(y) & ((Bits<Float>(1) << (kFractionBits<Float> - 3)) - 1)) == 0;
  if (!either(isShort, fabs(y) > kModerateExponent)) [[likely]] {
    Float size = moderatePower(x, y);
    if (either(isNegative(x), isNaN(size))) [[unlikely]]
      return unusualPower(x, y, size);
    return size;
  }
  return simpleOrPrecisePower(x, y);
}

// With |x| = w * 8^q, the root is 2^q * w * w^(-2/3). So Newton's method needs no division.
template <class Float> inline Float cbrt(Float x) {
  Float mantissa = mantissaOf(fabs(x)), k = exponentOf(fabs(x));
  RoundedInteger<Float> q = nearestInteger(k, Float(1) / 3);
  // The polynomials in j give 2^j and 2^(-2j/3), for j from -1 to 1.
  Float j = fma(q.value, Float(-3), k), w = mantissa * polynomial(j, 1, 0.75f, 0.25f);
  Float factor = polynomial(mantissa, 3.59431934f, -7.12518787f, 8.72162819f, -6.13778067f,
                            2.30628085f, -0.359247714f) *
                 polynomial(j, 1, -0.478720264f, 0.108680788f);
  Float root = w * factor;
  if constexpr (!kIsSingle<Float>) {
    Float error = fma(-root * root, factor, 1.0);
    factor = fma(factor * error, polynomial(error, 1.0 / 3, 2.0 / 9), factor);
    root = w * factor;
  }
  root = fma(fma(-root * root, root, w), factor * (Float(1) / 3), root);
  root = copysign(root * powerOfTwo<Float>(q.bits), x);
  // Zero and infinity have given NaN.
  return isNaN(root) ? x + x : root;
}

template <class Float> inline Float rcbrt(Float x) {
  Float estimate = 1 / cbrt(x), square = estimate * estimate;
  // Refine with one Newton step. The residual includes the rounding errors of its products.
  Float scaled = x * estimate;
  Float residual = fma(-scaled, square, Float(1)) - fma(x, estimate, -scaled) * square -
                   fma(estimate, estimate, -square) * scaled;
  return isFinite(residual) ? fma(estimate, residual * (Float(1) / 3), estimate) : estimate;
}

inline float rsqrt(float x) { return 1 / sqrt(x); }
// A root and a division of doubles take longer than these two steps from an estimate that halves
// the exponent. They converge for every positive normal number.
inline double rsqrt(double x) {
  double root = bitCast<double>(0x5fe6eb0000000000 - (bitsOf(x) >> 1));
  double error = fma(-x * root, root, 1.0);
  root = fma(root * error,
             polynomial(error, 0.5000000708332003, 0.3760838928815608, 0.31295450093746047), root);
  error = fma(-x * root, root, 1.0);
  root = fma(root * error, polynomial(error, 0.5, 0.375), root);
  if (!(fabs(error) < 0x1p-18)) [[unlikely]]
    return 1 / sqrt(x);
  return root;
}

} // namespace cucc::math
