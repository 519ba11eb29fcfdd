// The 6-bit floating-point types, e2m3 and e3m2. Each takes a byte.
#ifndef __CUDA_FP6_H__
#define __CUDA_FP6_H__
#define __CUDA_FP6_HPP__
#define __CUDA_FP6_TYPES_EXIST__

#include "cuda_fp8.h"

using __nv_fp6_storage_t = unsigned char;
using __nv_fp6x2_storage_t = unsigned short;
using __nv_fp6x4_storage_t = unsigned int;
enum __nv_fp6_interpretation_t { __NV_E2M3, __NV_E3M2 };

namespace cucc {

/// A format without infinity or NaN. Encoding an infinity or a NaN gives the number with the
/// largest magnitude.
template <int kExponentBits, int kFractionBits> struct FiniteFormat {
  using Codes = Magnitudes<kExponentBits, kFractionBits>;
  static constexpr uint32_t kSign = 1 << (kExponentBits + kFractionBits);

  /// `mode` is cudaRoundNearest or cudaRoundZero.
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
using E2M3Format = FiniteFormat<2, 3>;
using E3M2Format = FiniteFormat<3, 2>;

} // namespace cucc

CUCC_TINY_CONVERSIONS(fp6, uint16_t,
                      format == __NV_E2M3 ? cucc::E2M3Format::encode(x, mode)
                                          : cucc::E3M2Format::encode(x, mode),
                      (format, mode), __nv_fp6_interpretation_t format, cudaRoundMode mode)
CUCC_TINY_TO_HALF(fp6,
                  format == __NV_E2M3 ? cucc::E2M3Format::decode(x) : cucc::E3M2Format::decode(x))
CUCC_TINY_TYPES(fp6, e2m3, cucc::E2M3Format)
CUCC_TINY_TYPES(fp6, e3m2, cucc::E3M2Format)

#endif
