// The 8-bit reals, which are only stored and converted: e4m3, e5m2, and the powers of two e8m0.
#ifndef __CUDA_FP8_H__
#define __CUDA_FP8_H__
#define __CUDA_FP8_TYPES_EXIST__

#include "cucc/device/tiny_reals.h"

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

} // namespace cucc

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
