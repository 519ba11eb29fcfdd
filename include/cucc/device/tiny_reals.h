// What the reals of 8, 6 and 4 bits share. They are only stored and converted. A `family` such as
// fp8 has the storage types __nv_fp8_storage_t, __nv_fp8x2_storage_t and __nv_fp8x4_storage_t.
#ifndef CUCC_DEVICE_TINY_REALS_H
#define CUCC_DEVICE_TINY_REALS_H

#include "../../cuda_bf16.h"
#include "../api/rounding_modes.h"

namespace cucc {

// A float that rounds to so few bits as the value itself would.
CUCC_HOST_DEVICE float beforeNarrowing(float x) { return x; }
CUCC_HOST_DEVICE float beforeNarrowing(double x) { return narrow<Rounding::odd>(x); }
CUCC_HOST_DEVICE float beforeNarrowing(__half x) { return __half2float(x); }
CUCC_HOST_DEVICE float beforeNarrowing(__nv_bfloat16 x) { return __bfloat162float(x); }
template <class Integer> CUCC_HOST_DEVICE auto beforeNarrowing(Integer x) -> decltype(float(~x)) {
  return beforeNarrowing(double(x));
}

/// Packs numbers into `Storage`, which they fill.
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

/// A format without infinity or NaN. Both become its largest number.
template <int kExponentBits, int kFractionBits> struct FiniteFormat {
  using Codes = Magnitudes<kExponentBits, kFractionBits>;
  static constexpr uint32_t kSign = 1 << (kExponentBits + kFractionBits);

  /// The only other mode is toward zero.
  CUCC_HOST_DEVICE static uint8_t encode(float x, cudaRoundMode mode = cudaRoundNearest) {
    uint32_t code = lesser(Codes::encode(x), kSign - 1);
    code -= mode == cudaRoundZero && Codes::decode(code) > __builtin_fabsf(x);
    return uint8_t(x == x && isNegative(x) ? kSign | code : code);
  }
  CUCC_HOST_DEVICE static float decode(uint8_t bits) {
    float magnitude = Codes::decode(bits % kSign);
    return bits & kSign ? -magnitude : magnitude;
  }
};

} // namespace cucc

// The conversions to a family, from `encoded`, an expression in the float x and the parameters.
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

// The conversions back, from `decoded`, an expression in the bits x and their `format`.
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
  CUCC_HOST_DEVICE explicit operator T() const { return cucc::saturateReal<T>(float(*this)); }
#define CUCC_TINY_TO_INTEGERS(T) CUCC_TINY_TO_INTEGER(signed T) CUCC_TINY_TO_INTEGER(unsigned T)

// Libraries declare these as structs, so they cannot be aliases of a template.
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

#endif
