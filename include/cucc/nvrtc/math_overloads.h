// The overloads that <cmath> gives other CUDA files. NVRTC has them in the global namespace alone.
#ifndef CUCC_NVRTC_MATH_OVERLOADS_H
#define CUCC_NVRTC_MATH_OVERLOADS_H

#include "../device/c_library.h"
#include "../device/math_library.h"

// clang-format off
#define CUCC_UNARY(name) CUCC_DEVICE auto name(float x) { return name##f(x); }
CUCC_UNARY(acos) CUCC_UNARY(acosh) CUCC_UNARY(asin) CUCC_UNARY(asinh) CUCC_UNARY(atan)
CUCC_UNARY(atanh) CUCC_UNARY(cbrt) CUCC_UNARY(ceil) CUCC_UNARY(cos) CUCC_UNARY(cosh)
CUCC_UNARY(erf) CUCC_UNARY(erfc) CUCC_UNARY(exp) CUCC_UNARY(exp2) CUCC_UNARY(expm1)
CUCC_UNARY(fabs) CUCC_UNARY(floor) CUCC_UNARY(ilogb)
CUCC_UNARY(lgamma) CUCC_UNARY(llrint) CUCC_UNARY(llround) CUCC_UNARY(log) CUCC_UNARY(log10)
CUCC_UNARY(log1p) CUCC_UNARY(log2) CUCC_UNARY(logb) CUCC_UNARY(lrint) CUCC_UNARY(lround)
CUCC_UNARY(nearbyint) CUCC_UNARY(rint) CUCC_UNARY(round) CUCC_UNARY(sin) CUCC_UNARY(sinh)
CUCC_UNARY(sqrt) CUCC_UNARY(tan) CUCC_UNARY(tanh) CUCC_UNARY(tgamma) CUCC_UNARY(trunc)
#undef CUCC_UNARY

#define CUCC_BINARY(name, A, B) CUCC_DEVICE float name(A a, B b) { return name##f(a, b); }
CUCC_BINARY(atan2, float, float) CUCC_BINARY(copysign, float, float) CUCC_BINARY(fdim, float, float)
CUCC_BINARY(fmax, float, float) CUCC_BINARY(fmin, float, float) CUCC_BINARY(fmod, float, float)
CUCC_BINARY(hypot, float, float) CUCC_BINARY(nextafter, float, float) CUCC_BINARY(pow, float, float)
CUCC_BINARY(remainder, float, float) CUCC_BINARY(frexp, float, int *) CUCC_BINARY(ldexp, float, int)
CUCC_BINARY(modf, float, float *) CUCC_BINARY(scalbn, float, int) CUCC_BINARY(scalbln, float, long)
#undef CUCC_BINARY

CUCC_DEVICE float fma(float a, float b, float c) { return fmaf(a, b, c); }
// clang-format on
CUCC_DEVICE float remquo(float x, float y, int *quotient) { return remquof(x, y, quotient); }
CUCC_DEVICE double copysign(float x, double sign) { return copysign(double(x), sign); }
CUCC_DEVICE double copysign(double x, float sign) { return copysign(x, double(sign)); }
CUCC_DEVICE float pow(float x, int power) { return float(pow(double(x), double(power))); }
CUCC_DEVICE double pow(double x, int power) { return pow(x, double(power)); }

CUCC_DEVICE long abs(long x) { return labs(x); }
CUCC_DEVICE long long abs(long long x) { return labs(x); }
CUCC_DEVICE float abs(float x) { return fabs(x); }
CUCC_DEVICE double abs(double x) { return fabs(x); }

#define CUCC_FOR_FLOATING_TYPE(T)                                                                  \
  CUCC_DEVICE int isfinite(T x) { return __builtin_isfinite(x); }                                  \
  CUCC_DEVICE int isinf(T x) { return __builtin_isinf(x); }                                        \
  CUCC_DEVICE int isnan(T x) { return __builtin_isnan(x); }                                        \
  CUCC_DEVICE int signbit(T x) { return __builtin_signbit(x); }
CUCC_FOR_FLOATING_TYPE(float)
CUCC_FOR_FLOATING_TYPE(double)
CUCC_FOR_FLOATING_TYPE(long double)
#undef CUCC_FOR_FLOATING_TYPE

#endif
