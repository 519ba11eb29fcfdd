// The functions that the math library takes from SLEEF. The SIMD engine recognises their symbols
// and calls the vector forms, which give the same bits.
#pragma once

// Each row is X(name, accuracy). The accuracy is SLEEF's suffix: u10 means within 1.0 ulp. The
// library now uses only sin, cos, tan and the gamma functions, but objects that earlier releases
// built call the others.
// clang-format off
#define CUCC_SLEEF_UNARY(X)                                                                        \
  X(acos, u10) X(acosh, u10) X(asin, u10) X(asinh, u10) X(atan, u10) X(atanh, u10) X(cbrt, u10)    \
  X(cos, u10) X(cosh, u10) X(cospi, u05) X(erf, u10) X(erfc, u15) X(exp10, u10) X(exp2, u10)       \
  X(expm1, u10) X(lgamma, u10) X(log10, u10) X(log1p, u10) X(log2, u10) X(sin, u10) X(sinh, u10)   \
  X(sinpi, u05) X(tan, u10) X(tanh, u10) X(tgamma, u10)
#define CUCC_SLEEF_BINARY(X) X(atan2, u10) X(pow, u10)
// clang-format on

#define CUCC_SLEEF_FUNCTION extern "C" __attribute__((const, nothrow, visibility("default")))

namespace cucc::math::sleef {

#define CUCC_DECLARE(name, accuracy, floats, doubles)                                              \
  CUCC_SLEEF_FUNCTION float __cucc_sleef_##name##f_##accuracy floats;                              \
  CUCC_SLEEF_FUNCTION double __cucc_sleef_##name##d_##accuracy doubles;                            \
  template <class Float, class... More> inline Float name(Float x, More... more) {                 \
    if constexpr (sizeof(Float) == 4)                                                              \
      return __cucc_sleef_##name##f_##accuracy(x, more...);                                        \
    else                                                                                           \
      return __cucc_sleef_##name##d_##accuracy(x, more...);                                        \
  }
#define CUCC_DECLARE_UNARY(name, accuracy) CUCC_DECLARE(name, accuracy, (float), (double))
#define CUCC_DECLARE_BINARY(name, accuracy)                                                        \
  CUCC_DECLARE(name, accuracy, (float, float), (double, double))
CUCC_SLEEF_UNARY(CUCC_DECLARE_UNARY)
CUCC_SLEEF_BINARY(CUCC_DECLARE_BINARY)
#undef CUCC_DECLARE_BINARY
#undef CUCC_DECLARE_UNARY
#undef CUCC_DECLARE

} // namespace cucc::math::sleef
