// Conversions from floating point to integers, and casts that reinterpret the bits.
#ifndef CUCC_DEVICE_CONVERSIONS_H
#define CUCC_DEVICE_CONVERSIONS_H

#include "base.h"

#define CUCC_TO_INTEGER(Float, f, Integer, name)                                                   \
  CUCC_DEVICE Integer __##Float##2##name##_rz(Float x) { return cucc::toInteger<Integer>(x); }     \
  CUCC_DEVICE Integer __##Float##2##name##_rn(Float x) {                                           \
    return cucc::toInteger<Integer>(__builtin_rint##f(x));                                         \
  }                                                                                                \
  CUCC_DEVICE Integer __##Float##2##name##_ru(Float x) {                                           \
    return cucc::toInteger<Integer>(__builtin_ceil##f(x));                                         \
  }                                                                                                \
  CUCC_DEVICE Integer __##Float##2##name##_rd(Float x) {                                           \
    return cucc::toInteger<Integer>(__builtin_floor##f(x));                                        \
  }
#define CUCC_TO_INTEGERS(Float, f)                                                                 \
  CUCC_TO_INTEGER(Float, f, int, int)                                                              \
  CUCC_TO_INTEGER(Float, f, unsigned, uint)                                                        \
  CUCC_TO_INTEGER(Float, f, long long, ll)                                                         \
  CUCC_TO_INTEGER(Float, f, unsigned long long, ull)
CUCC_TO_INTEGERS(float, f)
CUCC_TO_INTEGERS(double, )
#undef CUCC_TO_INTEGERS
#undef CUCC_TO_INTEGER

CUCC_DEVICE double __int2double_rn(int x) { return x; }
CUCC_DEVICE double __uint2double_rn(unsigned x) { return x; }

CUCC_DEVICE int __float_as_int(float x) { return cucc::bitCast<int>(x); }
CUCC_DEVICE unsigned __float_as_uint(float x) { return cucc::bitsOf(x); }
CUCC_DEVICE float __int_as_float(int x) { return cucc::bitCast<float>(x); }
CUCC_DEVICE float __uint_as_float(unsigned x) { return cucc::bitCast<float>(x); }
CUCC_DEVICE long long __double_as_longlong(double x) { return cucc::bitCast<long long>(x); }
CUCC_DEVICE double __longlong_as_double(long long x) { return cucc::bitCast<double>(x); }
CUCC_DEVICE int __double2hiint(double x) { return int(cucc::bitsOf(x) >> 32); }
CUCC_DEVICE int __double2loint(double x) { return int(cucc::bitsOf(x)); }
CUCC_DEVICE double __hiloint2double(int high, int low) {
  return cucc::bitCast<double>(uint64_t(high) << 32 | uint32_t(low));
}

#endif
