// The functions of NVIDIA's libdevice, which programs may declare and call by their __nv_ names.
// Those that the math library has are not here: linkDeviceLibrary binds them to it.

#include "cucc/device/conversions.h"
#include "cucc/device/integers.h"
#include "cucc/device/narrow_formats.h"

namespace cucc::libdevice {

#define DEFINE(Result, name, parameters, ...)                                                      \
  extern "C" CUCC_ON_DEVICE Result __nv_##name parameters { return __VA_ARGS__; }
// These define a function as the intrinsic of the same name.
#define UNARY(name, T) DEFINE(decltype(__##name(0)), name, (T x), __##name(x))
#define BINARY(name, T) DEFINE(decltype(__##name(0, 0)), name, (T x, T y), __##name(x, y))
#define TERNARY(name, T) DEFINE(unsigned, name, (T x, T y, unsigned z), __##name(x, y, z))

using Long = long long;
using UnsignedLong = unsigned long long;

// clang-format off
UNARY(brev, unsigned) UNARY(clz, int) UNARY(ffs, int) UNARY(popc, unsigned)
UNARY(brevll, UnsignedLong) UNARY(clzll, Long) UNARY(ffsll, Long) UNARY(popcll, UnsignedLong)
BINARY(hadd, int) BINARY(rhadd, int) BINARY(uhadd, unsigned) BINARY(urhadd, unsigned)
BINARY(mul24, int) BINARY(mulhi, int) BINARY(umul24, unsigned) BINARY(umulhi, unsigned)
BINARY(mul64hi, Long) BINARY(umul64hi, UnsignedLong)
TERNARY(byte_perm, unsigned) TERNARY(sad, int) TERNARY(usad, unsigned)

#define MIN_MAX(prefix, T) \
  DEFINE(T, prefix##min, (T x, T y), lesser(x, y)) DEFINE(T, prefix##max, (T x, T y), greater(x, y))
MIN_MAX(, int) MIN_MAX(u, unsigned) MIN_MAX(ll, Long) MIN_MAX(ull, UnsignedLong)
DEFINE(int, abs, (int x), x < 0 ? int(0u - unsigned(x)) : x)
DEFINE(Long, llabs, (Long x), x < 0 ? Long(0ull - UnsignedLong(x)) : x)

#define ROUNDED(name, T) \
  UNARY(name##_rn, T) UNARY(name##_rz, T) UNARY(name##_ru, T) UNARY(name##_rd, T)
#define TO_INTEGERS(T) ROUNDED(T##2int, T) ROUNDED(T##2uint, T) ROUNDED(T##2ll, T) ROUNDED(T##2ull, T)
TO_INTEGERS(float) TO_INTEGERS(double)
UNARY(int2double_rn, int) UNARY(uint2double_rn, unsigned)
UNARY(float_as_int, float) UNARY(float_as_uint, float) UNARY(double_as_longlong, double)
UNARY(int_as_float, int) UNARY(uint_as_float, unsigned) UNARY(longlong_as_double, Long)
UNARY(double2hiint, double) UNARY(double2loint, double) BINARY(hiloint2double, int)
DEFINE(uint16_t, float2half_rn, (float x), HalfFormat::encode(x))
DEFINE(float, half2float, (uint16_t x), HalfFormat::decode(x))

#define CLASSIFY(T, f) \
  DEFINE(int, isnan##f, (T x), __builtin_isnan(x)) DEFINE(int, isinf##f, (T x), __builtin_isinf(x)) \
  DEFINE(int, signbit##f, (T x), __builtin_signbit(x))
CLASSIFY(float, f) CLASSIFY(double, d)
DEFINE(int, finitef, (float x), __builtin_isfinite(x))
DEFINE(int, isfinited, (double x), __builtin_isfinite(x))
DEFINE(float, saturatef, (float x), clampToUnit(x))

extern "C" CUCC_ON_DEVICE double power(double, double) __asm__("__cucc_math_pow");
// clang-format on
DEFINE(float, powif, (float x, int n), power(x, n))
DEFINE(double, powi, (double x, int n), power(x, n))

/// The approximate reciprocal reads and writes only the upper halves of its doubles.
CUCC_DEVICE double upperHalf(double x) { return __hiloint2double(__double2hiint(x), 0); }
DEFINE(double, rcp64h, (double x), upperHalf(1 / upperHalf(x)))

#undef CLASSIFY
#undef TO_INTEGERS
#undef ROUNDED
#undef MIN_MAX
#undef TERNARY
#undef BINARY
#undef UNARY
#undef DEFINE

} // namespace cucc::libdevice
