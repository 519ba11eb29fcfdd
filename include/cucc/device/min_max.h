// The global min and max, for host and device code.
#ifndef CUCC_DEVICE_MIN_MAX_H
#define CUCC_DEVICE_MIN_MAX_H

#include "math_library.h"

// These are overloads rather than templates, so that they win over std::min under `using namespace
// std`.
#define CUCC_INTEGER_MIN_MAX(prefix, Result, A, B)                                                 \
  CUCC_HOST_DEVICE Result prefix##min(A a, B b) { return cucc::lesser<Result>(a, b); }             \
  CUCC_HOST_DEVICE Result prefix##max(A a, B b) { return cucc::greater<Result>(a, b); }
#define CUCC_MIXED_MIN_MAX(T)                                                                      \
  CUCC_INTEGER_MIN_MAX(, T, T, T)                                                                  \
  CUCC_INTEGER_MIN_MAX(, unsigned T, unsigned T, unsigned T)                                       \
  CUCC_INTEGER_MIN_MAX(, unsigned T, T, unsigned T)                                                \
  CUCC_INTEGER_MIN_MAX(, unsigned T, unsigned T, T)
CUCC_MIXED_MIN_MAX(int)
CUCC_MIXED_MIN_MAX(long)
CUCC_MIXED_MIN_MAX(long long)
CUCC_INTEGER_MIN_MAX(u, unsigned, unsigned, unsigned)
CUCC_INTEGER_MIN_MAX(ll, long long, long long, long long)
CUCC_INTEGER_MIN_MAX(ull, unsigned long long, unsigned long long, unsigned long long)
#undef CUCC_MIXED_MIN_MAX
#undef CUCC_INTEGER_MIN_MAX

#define CUCC_FLOAT_MIN_MAX(f, Result, A, B)                                                        \
  CUCC_HOST_DEVICE Result min(A a, B b) { return __builtin_fmin##f(a, b); }                        \
  CUCC_HOST_DEVICE Result max(A a, B b) { return __builtin_fmax##f(a, b); }
CUCC_FLOAT_MIN_MAX(f, float, float, float)
CUCC_FLOAT_MIN_MAX(, double, double, double)
CUCC_FLOAT_MIN_MAX(, double, float, double)
CUCC_FLOAT_MIN_MAX(, double, double, float)
#undef CUCC_FLOAT_MIN_MAX

#endif
