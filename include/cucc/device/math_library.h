// Declares CUDA's math functions, which cucc/math/ defines. Device code links them as IR and
// inlines them, while host code and the source output call the runtime's copy.
#ifndef CUCC_DEVICE_MATH_LIBRARY_H
#define CUCC_DEVICE_MATH_LIBRARY_H

#include "base.h"
#include "math_tables.h"

#define CUCC_DECLARE_HOST_MATH(Result, name, parameters)                                           \
  extern "C" Result name parameters noexcept __asm__("__cucc_math_" #name);
#define CUCC_DECLARE_MATH(Result, name, parameters)                                                \
  extern "C" CUCC_ON_DEVICE Result name parameters noexcept __asm__("__cucc_math_" #name);

CUCC_FOR_FLOAT_AND_DOUBLE(CUCC_CUDA_MATH, CUCC_DECLARE_MATH)
CUCC_FOR_FLOAT_AND_DOUBLE(CUCC_C_MIN_MAX, CUCC_DECLARE_MATH)
CUCC_FAST_MATH(CUCC_DECLARE_MATH)
CUCC_DIRECTED_MATH(CUCC_DECLARE_MATH, rn)
CUCC_DIRECTED_MATH(CUCC_DECLARE_MATH, rz)
CUCC_DIRECTED_MATH(CUCC_DECLARE_MATH, ru)
CUCC_DIRECTED_MATH(CUCC_DECLARE_MATH, rd)

// Plain C++ cannot overload on the execution space, so it uses the C library's versions of the
// standard functions.
#ifdef __CUDACC__
CUCC_FOR_FLOAT_AND_DOUBLE(CUCC_C_MATH, CUCC_DECLARE_MATH)
CUCC_FOR_FLOAT_AND_DOUBLE(CUCC_CUDA_MATH, CUCC_DECLARE_HOST_MATH)

// The rest of <cmath> is constexpr, so device code can call it as it is.
#ifndef __CUDACC_RTC__
namespace std {
CUCC_DEVICE float frexp(float x, int *exponent) { return ::frexpf(x, exponent); }
CUCC_DEVICE float modf(float x, float *whole) { return ::modff(x, whole); }
CUCC_DEVICE float remquo(float x, float y, int *quotient) { return ::remquof(x, y, quotient); }
} // namespace std
#endif

#define CUCC_CLASSIFY(T, f)                                                                        \
  CUCC_DEVICE int __isnan##f(T x) noexcept { return __builtin_isnan(x); }                          \
  CUCC_DEVICE int __isinf##f(T x) noexcept { return __builtin_isinf(x); }                          \
  CUCC_DEVICE int __finite##f(T x) noexcept { return __builtin_isfinite(x); }                      \
  CUCC_DEVICE int __signbit##f(T x) noexcept { return __builtin_signbit(x); }
CUCC_CLASSIFY(float, f)
CUCC_CLASSIFY(double, )
#undef CUCC_CLASSIFY
#endif

// The overloads below call these functions of the C library, whose header comes later.
extern "C" {
float exp10f(float) noexcept, j0f(float) noexcept, j1f(float) noexcept, jnf(int, float) noexcept;
float y0f(float) noexcept, y1f(float) noexcept, ynf(int, float) noexcept;
void sincosf(float, float *, float *) noexcept;
}

#define CUCC_FLOAT_OVERLOAD(name)                                                                  \
  CUCC_HOST_DEVICE float name(float x) { return name##f(x); }
CUCC_FLOAT_OVERLOAD(cospi)
CUCC_FLOAT_OVERLOAD(cyl_bessel_i0)
CUCC_FLOAT_OVERLOAD(cyl_bessel_i1)
CUCC_FLOAT_OVERLOAD(erfcinv)
CUCC_FLOAT_OVERLOAD(erfcx)
CUCC_FLOAT_OVERLOAD(erfinv)
CUCC_FLOAT_OVERLOAD(exp10)
CUCC_FLOAT_OVERLOAD(j0)
CUCC_FLOAT_OVERLOAD(j1)
CUCC_FLOAT_OVERLOAD(normcdf)
CUCC_FLOAT_OVERLOAD(normcdfinv)
CUCC_FLOAT_OVERLOAD(rcbrt)
CUCC_FLOAT_OVERLOAD(rsqrt)
CUCC_FLOAT_OVERLOAD(sinpi)
CUCC_FLOAT_OVERLOAD(y0)
CUCC_FLOAT_OVERLOAD(y1)
#undef CUCC_FLOAT_OVERLOAD
CUCC_HOST_DEVICE float jn(int order, float x) { return jnf(order, x); }
CUCC_HOST_DEVICE float yn(int order, float x) { return ynf(order, x); }
CUCC_HOST_DEVICE void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }
CUCC_HOST_DEVICE void sincospi(float x, float *sine, float *cosine) { sincospif(x, sine, cosine); }

CUCC_DEVICE float fdividef(float x, float y) { return x / y; }
CUCC_DEVICE double fdivide(double x, double y) { return x / y; }
CUCC_DEVICE float __saturatef(float x) { return cucc::clampToUnit(x); }

#endif
