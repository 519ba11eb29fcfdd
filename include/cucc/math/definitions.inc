// Defines the math library's external symbols, which cucc/device/math_tables.h lists, in terms of
// the headers in this folder. The definitions are not inline, so only one file of a binary may
// include this. runtime-cpu/math/Scalar.cpp defines the functions that are too rare to inline.

#include "error_functions.h"
#include "exact.h"
#include "exponential.h"
#include "gamma.h"
#include "hyperbolic.h"
#include "inverse_trigonometric.h"
#include "logarithms.h"
#include "norms.h"
#include "powers.h"
#include "random.h"
#include "rounding.h"
#include "trigonometric.h"

namespace cucc::math {

// Defines the float and the double form of a function. In the signature and the body, T stands for
// float or double.
#define DEFINE(Result, name, parameters, ...)                                                      \
  namespace in_float {                                                                             \
  using T = float;                                                                                 \
  CUCC_MATH(Result, name##f) parameters noexcept { return __VA_ARGS__; }                           \
  }                                                                                                \
  namespace in_double {                                                                            \
  using T = double;                                                                                \
  CUCC_MATH(Result, name) parameters noexcept { return __VA_ARGS__; }                              \
  }
#define UNARY(name) DEFINE(T, name, (T x), name(x))
#define BINARY(name) DEFINE(T, name, (T x, T y), name(x, y))

// clang-format off
UNARY(acos) UNARY(acosh) UNARY(asin) UNARY(asinh) UNARY(atan) UNARY(atanh) UNARY(cbrt) UNARY(ceil)
UNARY(cos) UNARY(cosh) UNARY(cospi) UNARY(erf) UNARY(erfc) UNARY(erfcinv) UNARY(erfcx) UNARY(erfinv)
UNARY(exp) UNARY(exp10) UNARY(exp2) UNARY(expm1) UNARY(fabs) UNARY(floor) UNARY(lgamma) UNARY(log)
UNARY(log10) UNARY(log1p) UNARY(log2) UNARY(logb) UNARY(normcdf) UNARY(normcdfinv)
UNARY(rcbrt) UNARY(rint) UNARY(round) UNARY(rsqrt) UNARY(sin) UNARY(sinh) UNARY(sinpi) UNARY(sqrt)
UNARY(tan) UNARY(tanh) UNARY(tgamma) UNARY(trunc)
BINARY(atan2) BINARY(copysign) BINARY(fdim) BINARY(fmax) BINARY(fmin) BINARY(fmod) BINARY(nextafter)
BINARY(hypot) BINARY(pow) BINARY(remainder)

DEFINE(T, nearbyint, (T x), rint(x))
DEFINE(T, fma, (T x, T y, T z), fma(x, y, z))
DEFINE(T, frexp, (T x, int *exponent), frexp(x, exponent))
DEFINE(T, modf, (T x, T *whole), modf(x, whole))
DEFINE(T, remquo, (T x, T y, int *quotient), remquo(x, y, quotient))
DEFINE(T, ldexp, (T x, int exponent), ldexp(x, exponent))
DEFINE(T, scalbn, (T x, int exponent), ldexp(x, exponent))
DEFINE(T, scalbln, (T x, long exponent), ldexp(x, saturate<int>(exponent)))
DEFINE(T, nan, (const char *), kNaN<T>)
DEFINE(int, ilogb, (T x), ilogb(x))
DEFINE(long, lrint, (T x), toInteger<long>(rint(x)))
DEFINE(long, lround, (T x), toInteger<long>(round(x)))
DEFINE(long long, llrint, (T x), toInteger<long long>(rint(x)))
DEFINE(long long, llround, (T x), toInteger<long long>(round(x)))
DEFINE(void, sincos, (T x, T *sine, T *cosine), *sine = sin(x), void(*cosine = cos(x)))
DEFINE(void, sincospi, (T x, T *sine, T *cosine), *sine = sinpi(x), void(*cosine = cospi(x)))
DEFINE(void, box_muller, (T uniform, T angle, T *x, T *y), boxMuller(uniform, angle, x, y))

#define NORMS(r, Form)                                                                             \
  DEFINE(T, r##norm3d, (T x, T y, T z), normOf<Norm::Form>(x, y, z))                               \
  DEFINE(T, r##norm4d, (T x, T y, T z, T w), normOf<Norm::Form>(x, y, z, w))                       \
  DEFINE(T, r##norm, (int count, const T *parts), norm<Norm::Form>(count, parts))
NORMS(, Length)
NORMS(r, Reciprocal)
DEFINE(T, rhypot, (T x, T y), normOf<Norm::Reciprocal>(x, y))

// These fast intrinsics are the accurate functions, which are nearly as cheap as approximations.
#define FAST(name) CUCC_MATH(float, __##name##f)(float x) { return name(x); }
FAST(cos) FAST(exp10) FAST(log10) FAST(sin) FAST(tanh)
// clang-format on
// As on a GPU, these intrinsics are made of an exponential and a logarithm to base 2.
CUCC_MATH(float, __expf)(float x) { return exp2(x * float(kLog2E)); }
CUCC_MATH(float, __log2f)(float x) { return roughLog2(x); }
CUCC_MATH(float, __logf)(float x) { return roughLog2(x) * kLn2<float>.head; }
CUCC_MATH(float, __powf)(float x, float y) { return exp2(y * roughLog2(x)); }
CUCC_MATH(float, __tanf)(float x) { return roughTan(x); }
CUCC_MATH(void, __sincosf)(float x, float *sine, float *cosine) {
  *sine = sin(x);
  *cosine = cos(x);
}
// A GPU multiplies by the reciprocal of y, which flushes to zero if y is above 2^126.
CUCC_MATH(float, __fdividef)(float x, float y) {
  return x / (fabs(y) > 0x1p126f ? copysign(kInfinity<float>, y) : y);
}
CUCC_MATH(float, __frsqrt_rn)(float x) { return float(1 / sqrt(double(x))); }
CUCC_MATH(void, xorwow_jump)(uint32_t *words, uint64_t count, uint32_t inSubsequences) noexcept {
  xorwow::jump(words, count, inSubsequences);
}

#define NEAREST(Float, f, fmaName)                                                                 \
  CUCC_MATH(Float, __##f##add_rn)(Float x, Float y) { return x + y; }                              \
  CUCC_MATH(Float, __##f##sub_rn)(Float x, Float y) { return x - y; }                              \
  CUCC_MATH(Float, __##f##mul_rn)(Float x, Float y) { return x * y; }                              \
  CUCC_MATH(Float, __##f##div_rn)(Float x, Float y) { return x / y; }                              \
  CUCC_MATH(Float, __##f##rcp_rn)(Float x) { return 1 / x; }                                       \
  CUCC_MATH(Float, __##f##sqrt_rn)(Float x) { return sqrt(x); }                                    \
  CUCC_MATH(Float, fmaName)(Float x, Float y, Float z) { return fma(x, y, z); }                    \
  CUCC_MATH(Float, __ll2##Float##_rn)(long long x) { return Float(x); }                            \
  CUCC_MATH(Float, __ull2##Float##_rn)(unsigned long long x) { return Float(x); }
NEAREST(float, f, __fmaf_rn)
NEAREST(double, d, __fma_rn)
CUCC_MATH(float, __fmaf_ieee_rn)(float x, float y, float z) { return fma(x, y, z); }
CUCC_MATH(float, __double2float_rn)(double x) { return float(x); }
CUCC_MATH(float, __int2float_rn)(int x) { return float(x); }
CUCC_MATH(float, __uint2float_rn)(unsigned x) { return float(x); }

// The directed roundings of floats compute in double. A double holds the product of two floats
// exactly, and a quotient or a root in double equals a float only if it is exact. The fma of
// doubles would need a wider type, so Scalar.cpp changes the CPU's rounding mode for it.
#define ROUNDED(Result, name, mode, parameters, function, ...)                                     \
  CUCC_MATH(Result, name##_##mode) parameters { return function<Rounding::mode>(__VA_ARGS__); }
#define FROM_INTEGER(mode, name, Integer)                                                          \
  ROUNDED(float, name##2float, mode, (Integer x), addToFloat, highPart(x), lowPart(x))             \
  ROUNDED(double, name##2double, mode, (Integer x), add, highPart(x), lowPart(x))
#define DIRECTED(mode)                                                                             \
  ROUNDED(float, __fadd, mode, (float x, float y), addToFloat, x, y)                               \
  ROUNDED(float, __fsub, mode, (float x, float y), addToFloat, x, -y)                              \
  ROUNDED(float, __fmul, mode, (float x, float y), roundToFloat, double(x) * y)                    \
  ROUNDED(float, __fdiv, mode, (float x, float y), roundToFloat, double(x) / y)                    \
  ROUNDED(float, __frcp, mode, (float x), roundToFloat, 1.0 / x)                                   \
  ROUNDED(float, __fsqrt, mode, (float x), roundToFloat, sqrt(double(x)))                          \
  ROUNDED(float, __fmaf, mode, (float x, float y, float z), addToFloat, double(x) * y, z)          \
  ROUNDED(float, __fmaf_ieee, mode, (float x, float y, float z), addToFloat, double(x) * y, z)     \
  ROUNDED(float, __double2float, mode, (double x), roundToFloat, x)                                \
  ROUNDED(float, __int2float, mode, (int x), roundToFloat, x)                                      \
  ROUNDED(float, __uint2float, mode, (unsigned x), roundToFloat, x)                                \
  ROUNDED(double, __dadd, mode, (double x, double y), add, x, y)                                   \
  ROUNDED(double, __dsub, mode, (double x, double y), add, x, -y)                                  \
  ROUNDED(double, __dmul, mode, (double x, double y), multiply, x, y)                              \
  ROUNDED(double, __ddiv, mode, (double x, double y), divide, x, y)                                \
  ROUNDED(double, __drcp, mode, (double x), divide, 1, x)                                          \
  ROUNDED(double, __dsqrt, mode, (double x), squareRoot, x)                                        \
  FROM_INTEGER(mode, __ll, long long)                                                              \
  FROM_INTEGER(mode, __ull, unsigned long long)
DIRECTED(rz)
DIRECTED(ru)
DIRECTED(rd)

#undef DIRECTED
#undef FROM_INTEGER
#undef ROUNDED
#undef NEAREST
#undef FAST
#undef NORMS
#undef BINARY
#undef UNARY
#undef DEFINE

} // namespace cucc::math
