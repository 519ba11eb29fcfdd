// The 8-bit floating-point types, which are only stored and converted: e4m3, e5m2, and the powers
// of two e8m0. The macros here also define the types of cuda_fp6.h and cuda_fp4.h. The macro
// parameter `family`, such as fp8, selects the storage types __nv_fp8_storage_t,
// __nv_fp8x2_storage_t and __nv_fp8x4_storage_t.
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__
#define __CUDA_FP8_HPP__
#define __CUDA_FP8_TYPES_EXIST__

#include "cuda_bf16.h"
#include "device_types.h"

#include <assert.h>

using __nv_fp8_storage_t = unsigned char;
using __nv_fp8x2_storage_t = unsigned short;
using __nv_fp8x4_storage_t = unsigned int;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

namespace cucc {

// Each of these returns a float that rounds to a format of 8 bits or fewer just as `x` itself
// would.
CUCC_HOST_DEVICE float beforeNarrowing(float x) { return x; }
CUCC_HOST_DEVICE float beforeNarrowing(double x) { return roundToFloat<Rounding::odd>(x); }
CUCC_HOST_DEVICE float beforeNarrowing(__half x) { return __half2float(x); }
CUCC_HOST_DEVICE float beforeNarrowing(__nv_bfloat16 x) { return __bfloat162float(x); }
template <class Integer> CUCC_HOST_DEVICE auto beforeNarrowing(Integer x) -> decltype(float(~x)) {
  return beforeNarrowing(double(x));
}

/// Encodes `parts` into equal fields of `Storage`.
template <class Format, class Storage, class... Parts>
CUCC_HOST_DEVICE Storage packTiny(Parts... parts) {
  constexpr unsigned kSlot = 8 * sizeof(Storage) / sizeof...(parts);
  const uint32_t codes[4] = {Format::encode(beforeNarrowing(parts))...};
  return Storage(codes[0] | codes[1] << kSlot | codes[2] << 2 * kSlot | codes[3] << 3 * kSlot);
}
template <class Format, unsigned kCount, class Storage>
CUCC_HOST_DEVICE float unpackTiny(Storage packed, unsigned index) {
  return Format::decode(uint8_t(packed >> index * 8 * sizeof packed / kCount));
}

/// The formats e4m3 and e5m2. `kLargest` is the code of the largest finite number. The next code is
/// infinity in e5m2, but NaN in e4m3, which has no infinity.
template <int kExponentBits, uint32_t kLargest> struct SignedByteFormat {
  using Codes = Magnitudes<kExponentBits, 7 - kExponentBits>;

  CUCC_HOST_DEVICE static uint8_t encode(float x, __nv_saturation_t saturation = __NV_SATFINITE) {
    uint32_t code = lesser(Codes::encode(x), kLargest + (saturation == __NV_NOSAT));
    return uint8_t(x == x ? (bitsOf(x) >> 24 & 0x80) | code : 0x7f);
  }
  CUCC_HOST_DEVICE static float decode(uint8_t bits) {
    uint32_t code = bits & 0x7f;
    float magnitude = code <= kLargest ? Codes::decode(code)
                      : code == 0x7c   ? __builtin_inff()
                                       : __builtin_nanf("");
    return bits & 0x80 ? -magnitude : magnitude;
  }
};
using E4M3Format = SignedByteFormat<4, 0x7e>;
using E5M2Format = SignedByteFormat<5, 0x7b>;

struct E8M0Format {
  CUCC_HOST_DEVICE static uint8_t encode(float x, __nv_saturation_t saturation = __NV_SATFINITE,
                                         cudaRoundMode mode = cudaRoundPosInf) {
    uint32_t bits = bitsOf(x) & 0x7fffffff;
    // Code 0 stands for 2^-127, which is a denormal float.
    bool roundsUp = mode == cudaRoundPosInf && bits > 0x400000 && bits << 9;
    return uint8_t(x == x ? lesser((bits >> 23) + roundsUp, saturation ? 0xfeu : 0xffu) : 0xff);
  }
  CUCC_HOST_DEVICE static float decode(uint8_t code) {
    return bitCast<float>(code == 0xff ? 0x7fffffff : code ? uint32_t(code) << 23 : 0x400000);
  }
};

} // namespace cucc

// Defines the functions that convert to a family. `encoded` is an expression in the float x and in
// the parameters that the macro's last arguments declare.
#define CUCC_TINY_FROM(name, T, Wide, Pair, family, Packed, encoded, arguments, ...)               \
  CUCC_HOST_DEVICE uint8_t __nv_cvt_##name##_to_##family(T value, __VA_ARGS__) {                   \
    float x = cucc::beforeNarrowing(Wide(value));                                                  \
    return encoded;                                                                                \
  }                                                                                                \
  CUCC_HOST_DEVICE Packed __nv_cvt_##name##2_to_##family##x2(Pair pair, __VA_ARGS__) {             \
    return __nv_cvt_##name##_to_##family(T{pair.x}, CUCC_UNPARENTHESISE arguments) |               \
           __nv_cvt_##name##_to_##family(T{pair.y}, CUCC_UNPARENTHESISE arguments)                 \
               << 4 * sizeof(Packed);                                                              \
  }
#define CUCC_TINY_CONVERSIONS(...)                                                                 \
  CUCC_TINY_FROM(float, float, float, float2, __VA_ARGS__)                                         \
  CUCC_TINY_FROM(double, double, double, double2, __VA_ARGS__)                                     \
  CUCC_TINY_FROM(halfraw, __half_raw, __half, __half2_raw, __VA_ARGS__)                            \
  CUCC_TINY_FROM(bfloat16raw, __nv_bfloat16_raw, __nv_bfloat16, __nv_bfloat162_raw, __VA_ARGS__)

// Defines the functions that convert from a family. `decoded` is an expression in the bits x and
// their `format`.
#define CUCC_TINY_TO_HALF(family, decoded)                                                         \
  CUCC_HOST_DEVICE __half_raw __nv_cvt_##family##_to_halfraw(                                      \
      uint8_t x, __attribute__((unused)) __nv_##family##_interpretation_t format) {                \
    return __float2half(decoded);                                                                  \
  }                                                                                                \
  CUCC_HOST_DEVICE __half2_raw __nv_cvt_##family##x2_to_halfraw2(                                  \
      __nv_##family##x2_storage_t x, __nv_##family##_interpretation_t format) {                    \
    return {__nv_cvt_##family##_to_halfraw(uint8_t(x), format).x,                                  \
            __nv_cvt_##family##_to_halfraw(x >> 4 * sizeof x, format).x};                          \
  }

#define CUCC_TINY_TO_INTEGER(T)                                                                    \
  CUCC_HOST_DEVICE explicit operator T() const { return cucc::saturatingCast<T>(float(*this)); }
#define CUCC_TINY_TO_INTEGERS(T) CUCC_TINY_TO_INTEGER(signed T) CUCC_TINY_TO_INTEGER(unsigned T)

// Defines the scalar, x2 and x4 types of a format. Libraries forward-declare them as structs, so
// they cannot be aliases of a template.
#define CUCC_TINY_TYPES(family, name, Format)                                                      \
  struct __nv_##family##_##name {                                                                  \
    __nv_##family##_storage_t __x;                                                                 \
    __nv_##family##_##name() = default;                                                            \
    template <class T, class = decltype(cucc::beforeNarrowing(T()))>                               \
    CUCC_HOST_DEVICE explicit __nv_##family##_##name(T x)                                          \
        : __x(Format::encode(cucc::beforeNarrowing(x))) {}                                         \
    CUCC_HOST_DEVICE explicit operator float() const { return Format::decode(__x); }               \
    CUCC_HOST_DEVICE explicit operator double() const { return float(*this); }                     \
    CUCC_HOST_DEVICE explicit operator bool() const { return float(*this) != 0; }                  \
    CUCC_HOST_DEVICE explicit operator __half() const { return __float2half(float(*this)); }       \
    CUCC_HOST_DEVICE explicit operator __nv_bfloat16() const {                                     \
      return __float2bfloat16(float(*this));                                                       \
    }                                                                                              \
    CUCC_TINY_TO_INTEGER(char)                                                                     \
    CUCC_TINY_TO_INTEGERS(char)                                                                    \
    CUCC_TINY_TO_INTEGERS(short)                                                                   \
    CUCC_TINY_TO_INTEGERS(int)                                                                     \
    CUCC_TINY_TO_INTEGERS(long)                                                                    \
    CUCC_TINY_TO_INTEGERS(long long)                                                               \
  };                                                                                               \
  struct __nv_##family##x2_##name {                                                                \
    __nv_##family##x2_storage_t __x;                                                               \
    __nv_##family##x2_##name() = default;                                                          \
    template <class Pair, class = decltype(Pair::y)>                                               \
    CUCC_HOST_DEVICE explicit __nv_##family##x2_##name(Pair a)                                     \
        : __x(cucc::packTiny<Format, decltype(__x)>(a.x, a.y)) {}                                  \
    CUCC_HOST_DEVICE explicit operator float2() const {                                            \
      return {cucc::unpackTiny<Format, 2>(__x, 0), cucc::unpackTiny<Format, 2>(__x, 1)};           \
    }                                                                                              \
    CUCC_HOST_DEVICE explicit operator __half2() const {                                           \
      return __float22half2_rn(float2(*this));                                                     \
    }                                                                                              \
    CUCC_HOST_DEVICE explicit operator __nv_bfloat162() const {                                    \
      return __float22bfloat162_rn(float2(*this));                                                 \
    }                                                                                              \
  };                                                                                               \
  struct __nv_##family##x4_##name {                                                                \
    __nv_##family##x4_storage_t __x;                                                               \
    __nv_##family##x4_##name() = default;                                                          \
    template <class Pair>                                                                          \
    CUCC_HOST_DEVICE explicit __nv_##family##x4_##name(Pair a, Pair b)                             \
        : __x(cucc::packTiny<Format, decltype(__x)>(a.x, a.y, b.x, b.y)) {}                        \
    template <class Four, class = decltype(Four::w)>                                               \
    CUCC_HOST_DEVICE explicit __nv_##family##x4_##name(Four a)                                     \
        : __x(cucc::packTiny<Format, decltype(__x)>(a.x, a.y, a.z, a.w)) {}                        \
    CUCC_HOST_DEVICE explicit operator float4() const {                                            \
      return {cucc::unpackTiny<Format, 4>(__x, 0), cucc::unpackTiny<Format, 4>(__x, 1),            \
              cucc::unpackTiny<Format, 4>(__x, 2), cucc::unpackTiny<Format, 4>(__x, 3)};           \
    }                                                                                              \
  };

CUCC_TINY_CONVERSIONS(fp8, uint16_t,
                      format == __NV_E4M3 ? cucc::E4M3Format::encode(x, saturation)
                                          : cucc::E5M2Format::encode(x, saturation),
                      (saturation, format), __nv_saturation_t saturation,
                      __nv_fp8_interpretation_t format)
CUCC_TINY_TO_HALF(fp8,
                  format == __NV_E4M3 ? cucc::E4M3Format::decode(x) : cucc::E5M2Format::decode(x))

CUCC_TINY_CONVERSIONS(e8m0, uint16_t, cucc::E8M0Format::encode(x, saturation, mode),
                      (saturation, mode), __nv_saturation_t saturation, cudaRoundMode mode)
#define __nv_cvt_bfloat162raw_to_e8m0x2 __nv_cvt_bfloat16raw2_to_e8m0x2
CUCC_HOST_DEVICE __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t x) {
  return __float2bfloat16(cucc::E8M0Format::decode(x));
}
CUCC_HOST_DEVICE __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t x) {
  return {__nv_cvt_e8m0_to_bf16raw(uint8_t(x)).x, __nv_cvt_e8m0_to_bf16raw(x >> 8).x};
}

CUCC_TINY_TYPES(fp8, e4m3, cucc::E4M3Format)
CUCC_TINY_TYPES(fp8, e5m2, cucc::E5M2Format)
CUCC_TINY_TYPES(fp8, e8m0, cucc::E8M0Format)

#endif
