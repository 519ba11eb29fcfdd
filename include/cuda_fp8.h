// The 8-bit reals, which are only stored and converted: e4m3, e5m2, and the powers of two e8m0.
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__

#include "cuda_bf16.h"
#include "device_types.h"

using __nv_fp8_storage_t = unsigned char;
using __nv_fp8x2_storage_t = unsigned short;
using __nv_fp8x4_storage_t = unsigned int;
enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE };
enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 };

namespace cucc {

/// e4m3 has no infinity: the code after its largest number is NaN.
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
    // The least code stands for 2^-127, which is a denormal float.
    bool roundsUp = mode == cudaRoundPosInf && bits > 0x400000 && bits << 9;
    return uint8_t(x == x ? lesser((bits >> 23) + roundsUp, saturation ? 0xfeu : 0xffu) : 0xff);
  }
  CUCC_HOST_DEVICE static float decode(uint8_t code) {
    return bitCast<float>(code == 0xff ? 0x7fffffff : code ? uint32_t(code) << 23 : 0x400000);
  }
};

// A float that rounds to 8 bits as the value itself would.
CUCC_HOST_DEVICE float beforeNarrowing(float x) { return x; }
CUCC_HOST_DEVICE float beforeNarrowing(double x) { return narrow<Rounding::odd>(x); }
CUCC_HOST_DEVICE float beforeNarrowing(__half x) { return __half2float(x); }
CUCC_HOST_DEVICE float beforeNarrowing(__nv_bfloat16 x) { return __bfloat162float(x); }
template <class Integer> CUCC_HOST_DEVICE auto beforeNarrowing(Integer x) -> decltype(float(~x)) {
  return beforeNarrowing(double(x));
}

template <class Format, class... Parts> CUCC_HOST_DEVICE uint32_t packBytes(Parts... parts) {
  const uint32_t bytes[4] = {Format::encode(beforeNarrowing(parts))...};
  return bytes[0] | bytes[1] << 8 | bytes[2] << 16 | bytes[3] << 24;
}

} // namespace cucc

#define CUCC_BYTE_CONVERSIONS(name, T, Wide, pairName, Pair, scaleName)                            \
  CUCC_HOST_DEVICE __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(T x, __nv_saturation_t saturation,  \
                                                               __nv_fp8_interpretation_t format) { \
    float wide = cucc::beforeNarrowing(Wide(x));                                                   \
    return format == __NV_E4M3 ? cucc::E4M3Format::encode(wide, saturation)                        \
                               : cucc::E5M2Format::encode(wide, saturation);                       \
  }                                                                                                \
  CUCC_HOST_DEVICE __nv_fp8x2_storage_t __nv_cvt_##pairName##_to_fp8x2(                            \
      Pair x, __nv_saturation_t saturation, __nv_fp8_interpretation_t format) {                    \
    return __nv_cvt_##name##_to_fp8(T{x.x}, saturation, format) |                                  \
           __nv_cvt_##name##_to_fp8(T{x.y}, saturation, format) << 8;                              \
  }                                                                                                \
  CUCC_HOST_DEVICE __nv_fp8_storage_t __nv_cvt_##name##_to_e8m0(T x, __nv_saturation_t saturation, \
                                                                cudaRoundMode mode) {              \
    return cucc::E8M0Format::encode(cucc::beforeNarrowing(Wide(x)), saturation, mode);             \
  }                                                                                                \
  CUCC_HOST_DEVICE __nv_fp8x2_storage_t __nv_cvt_##scaleName##_to_e8m0x2(                          \
      Pair x, __nv_saturation_t saturation, cudaRoundMode mode) {                                  \
    return __nv_cvt_##name##_to_e8m0(T{x.x}, saturation, mode) |                                   \
           __nv_cvt_##name##_to_e8m0(T{x.y}, saturation, mode) << 8;                               \
  }
CUCC_BYTE_CONVERSIONS(float, float, float, float2, float2, float2)
CUCC_BYTE_CONVERSIONS(double, double, double, double2, double2, double2)
CUCC_BYTE_CONVERSIONS(halfraw, __half_raw, __half, halfraw2, __half2_raw, halfraw2)
CUCC_BYTE_CONVERSIONS(bfloat16raw, __nv_bfloat16_raw, __nv_bfloat16, bfloat16raw2,
                      __nv_bfloat162_raw, bfloat162raw)
#undef CUCC_BYTE_CONVERSIONS

CUCC_HOST_DEVICE __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x,
                                                    __nv_fp8_interpretation_t format) {
  return __float2half(format == __NV_E4M3 ? cucc::E4M3Format::decode(x)
                                          : cucc::E5M2Format::decode(x));
}
CUCC_HOST_DEVICE __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t x,
                                                        __nv_fp8_interpretation_t format) {
  return {__nv_cvt_fp8_to_halfraw(uint8_t(x), format).x, __nv_cvt_fp8_to_halfraw(x >> 8, format).x};
}
CUCC_HOST_DEVICE __nv_bfloat16_raw __nv_cvt_e8m0_to_bf16raw(__nv_fp8_storage_t x) {
  return __float2bfloat16(cucc::E8M0Format::decode(x));
}
CUCC_HOST_DEVICE __nv_bfloat162_raw __nv_cvt_e8m0x2_to_bf162raw(__nv_fp8x2_storage_t x) {
  return {__nv_cvt_e8m0_to_bf16raw(uint8_t(x)).x, __nv_cvt_e8m0_to_bf16raw(x >> 8).x};
}

#define CUCC_BYTE_TO_INTEGER(T)                                                                    \
  CUCC_HOST_DEVICE explicit operator T() const { return cucc::saturateReal<T>(float(*this)); }
#define CUCC_BYTE_TO_INTEGERS(T) CUCC_BYTE_TO_INTEGER(signed T) CUCC_BYTE_TO_INTEGER(unsigned T)

// Libraries declare these as structs, so they cannot be aliases of a template.
#define CUCC_BYTE_TYPES(name, Format)                                                              \
  struct __nv_fp8_##name {                                                                         \
    __nv_fp8_storage_t __x;                                                                        \
    __nv_fp8_##name() = default;                                                                   \
    template <class T, class = decltype(cucc::beforeNarrowing(T()))>                               \
    CUCC_HOST_DEVICE explicit __nv_fp8_##name(T x) : __x(cucc::packBytes<Format>(x)) {}            \
    CUCC_HOST_DEVICE explicit operator float() const { return Format::decode(__x); }               \
    CUCC_HOST_DEVICE explicit operator double() const { return float(*this); }                     \
    CUCC_HOST_DEVICE explicit operator bool() const { return float(*this) != 0; }                  \
    CUCC_HOST_DEVICE explicit operator __half() const { return __float2half(float(*this)); }       \
    CUCC_HOST_DEVICE explicit operator __nv_bfloat16() const {                                     \
      return __float2bfloat16(float(*this));                                                       \
    }                                                                                              \
    CUCC_BYTE_TO_INTEGER(char)                                                                     \
    CUCC_BYTE_TO_INTEGERS(char)                                                                    \
    CUCC_BYTE_TO_INTEGERS(short)                                                                   \
    CUCC_BYTE_TO_INTEGERS(int)                                                                     \
    CUCC_BYTE_TO_INTEGERS(long)                                                                    \
    CUCC_BYTE_TO_INTEGERS(long long)                                                               \
  };                                                                                               \
  struct __nv_fp8x2_##name {                                                                       \
    __nv_fp8x2_storage_t __x;                                                                      \
    __nv_fp8x2_##name() = default;                                                                 \
    template <class Pair, class = decltype(Pair::y)>                                               \
    CUCC_HOST_DEVICE explicit __nv_fp8x2_##name(Pair a)                                            \
        : __x(cucc::packBytes<Format>(a.x, a.y)) {}                                                \
    CUCC_HOST_DEVICE explicit operator float2() const {                                            \
      return {Format::decode(uint8_t(__x)), Format::decode(__x >> 8)};                             \
    }                                                                                              \
    CUCC_HOST_DEVICE explicit operator __half2() const {                                           \
      return __float22half2_rn(float2(*this));                                                     \
    }                                                                                              \
    CUCC_HOST_DEVICE explicit operator __nv_bfloat162() const {                                    \
      return __float22bfloat162_rn(float2(*this));                                                 \
    }                                                                                              \
  };                                                                                               \
  struct __nv_fp8x4_##name {                                                                       \
    __nv_fp8x4_storage_t __x;                                                                      \
    __nv_fp8x4_##name() = default;                                                                 \
    template <class Pair>                                                                          \
    CUCC_HOST_DEVICE explicit __nv_fp8x4_##name(Pair a, Pair b)                                    \
        : __x(cucc::packBytes<Format>(a.x, a.y, b.x, b.y)) {}                                      \
    template <class Four, class = decltype(Four::w)>                                               \
    CUCC_HOST_DEVICE explicit __nv_fp8x4_##name(Four a)                                            \
        : __x(cucc::packBytes<Format>(a.x, a.y, a.z, a.w)) {}                                      \
    CUCC_HOST_DEVICE explicit operator float4() const {                                            \
      return {Format::decode(uint8_t(__x)), Format::decode(uint8_t(__x >> 8)),                     \
              Format::decode(uint8_t(__x >> 16)), Format::decode(__x >> 24)};                      \
    }                                                                                              \
  };
CUCC_BYTE_TYPES(e4m3, cucc::E4M3Format)
CUCC_BYTE_TYPES(e5m2, cucc::E5M2Format)
CUCC_BYTE_TYPES(e8m0, cucc::E8M0Format)
#undef CUCC_BYTE_TYPES
#undef CUCC_BYTE_TO_INTEGERS
#undef CUCC_BYTE_TO_INTEGER

#endif
