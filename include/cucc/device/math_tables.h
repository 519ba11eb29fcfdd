// The signatures of the math library's functions, as X(result, name, parameters).
#ifndef CUCC_DEVICE_MATH_TABLES_H
#define CUCC_DEVICE_MATH_TABLES_H

// In these tables, T is float or double, and f is the name suffix: `f` for float, and empty for
// double.
// clang-format off
#define CUCC_C_MATH(X, T, f)                                                                       \
  X(T, acos##f, (T)) X(T, acosh##f, (T)) X(T, asin##f, (T)) X(T, asinh##f, (T))                    \
  X(T, atan##f, (T)) X(T, atanh##f, (T)) X(T, cbrt##f, (T)) X(T, ceil##f, (T))                     \
  X(T, cos##f, (T)) X(T, cosh##f, (T)) X(T, erf##f, (T)) X(T, erfc##f, (T))                        \
  X(T, exp##f, (T)) X(T, exp10##f, (T)) X(T, exp2##f, (T)) X(T, expm1##f, (T))                     \
  X(T, fabs##f, (T)) X(T, floor##f, (T)) X(T, j0##f, (T)) X(T, j1##f, (T))                         \
  X(T, lgamma##f, (T)) X(T, log##f, (T)) X(T, log10##f, (T)) X(T, log1p##f, (T))                   \
  X(T, log2##f, (T)) X(T, logb##f, (T)) X(T, nearbyint##f, (T)) X(T, rint##f, (T))                 \
  X(T, round##f, (T)) X(T, sin##f, (T)) X(T, sinh##f, (T)) X(T, sqrt##f, (T))                      \
  X(T, tan##f, (T)) X(T, tanh##f, (T)) X(T, tgamma##f, (T)) X(T, trunc##f, (T))                    \
  X(T, y0##f, (T)) X(T, y1##f, (T))                                                                \
  X(T, atan2##f, (T, T)) X(T, copysign##f, (T, T)) X(T, fdim##f, (T, T)) X(T, fmod##f, (T, T))     \
  X(T, hypot##f, (T, T)) X(T, nextafter##f, (T, T)) X(T, pow##f, (T, T))                           \
  X(T, remainder##f, (T, T)) X(T, fma##f, (T, T, T))                                               \
  X(T, frexp##f, (T, int *)) X(T, modf##f, (T, T *)) X(T, remquo##f, (T, T, int *))                \
  X(T, ldexp##f, (T, int)) X(T, scalbn##f, (T, int)) X(T, scalbln##f, (T, long))                   \
  X(T, jn##f, (int, T)) X(T, yn##f, (int, T)) X(T, nan##f, (const char *))                         \
  X(int, ilogb##f, (T)) X(long, lrint##f, (T)) X(long, lround##f, (T))                             \
  X(long long, llrint##f, (T)) X(long long, llround##f, (T)) X(void, sincos##f, (T, T *, T *))

// A GPU treats -0 as less than +0, which C does not require. So fmin and fmax never come from the C
// library.
#define CUCC_C_MIN_MAX(X, T, f) X(T, fmin##f, (T, T)) X(T, fmax##f, (T, T))

#define CUCC_CUDA_MATH(X, T, f)                                                                    \
  X(T, cospi##f, (T)) X(T, erfcinv##f, (T)) X(T, erfcx##f, (T)) X(T, erfinv##f, (T))               \
  X(T, normcdf##f, (T)) X(T, normcdfinv##f, (T)) X(T, rcbrt##f, (T)) X(T, rsqrt##f, (T))           \
  X(T, sinpi##f, (T)) X(T, cyl_bessel_i0##f, (T)) X(T, cyl_bessel_i1##f, (T))                      \
  X(T, rhypot##f, (T, T)) X(T, norm3d##f, (T, T, T)) X(T, rnorm3d##f, (T, T, T))                   \
  X(T, norm4d##f, (T, T, T, T)) X(T, rnorm4d##f, (T, T, T, T))                                     \
  X(T, norm##f, (int, const T *)) X(T, rnorm##f, (int, const T *))                                 \
  X(void, sincospi##f, (T, T *, T *))

#define CUCC_FAST_MATH(X)                                                                          \
  X(float, __cosf, (float)) X(float, __exp10f, (float)) X(float, __expf, (float))                  \
  X(float, __log10f, (float)) X(float, __log2f, (float)) X(float, __logf, (float))                 \
  X(float, __sinf, (float)) X(float, __tanf, (float)) X(float, __tanhf, (float))                   \
  X(float, __powf, (float, float)) X(float, __fdividef, (float, float))                            \
  X(void, __sincosf, (float, float *, float *)) X(float, __frsqrt_rn, (float))

#define CUCC_DIRECTED_MATH(X, mode)                                                                \
  X(float, __fadd_##mode, (float, float)) X(double, __dadd_##mode, (double, double))               \
  X(float, __fsub_##mode, (float, float)) X(double, __dsub_##mode, (double, double))               \
  X(float, __fmul_##mode, (float, float)) X(double, __dmul_##mode, (double, double))               \
  X(float, __fdiv_##mode, (float, float)) X(double, __ddiv_##mode, (double, double))               \
  X(float, __frcp_##mode, (float)) X(double, __drcp_##mode, (double))                              \
  X(float, __fsqrt_##mode, (float)) X(double, __dsqrt_##mode, (double))                            \
  X(float, __fmaf_##mode, (float, float, float)) X(double, __fma_##mode, (double, double, double)) \
  X(float, __fmaf_ieee_##mode, (float, float, float)) X(float, __double2float_##mode, (double))    \
  X(float, __int2float_##mode, (int)) X(float, __uint2float_##mode, (unsigned))                    \
  X(float, __ll2float_##mode, (long long)) X(float, __ull2float_##mode, (unsigned long long))      \
  X(double, __ll2double_##mode, (long long)) X(double, __ull2double_##mode, (unsigned long long))
// clang-format on

#define CUCC_FOR_FLOAT_AND_DOUBLE(TABLE, X) TABLE(X, float, f) TABLE(X, double, )

#endif
