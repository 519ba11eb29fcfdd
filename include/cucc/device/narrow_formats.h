// The floating-point formats that are less precise than float. Each has `encode` and `decode`,
// which convert between a float and the format's bits.
#ifndef CUCC_DEVICE_NARROW_FORMATS_H
#define CUCC_DEVICE_NARROW_FORMATS_H

#include "narrow_operation.h"
#include "rounding.h"

#ifdef __CUDA_ARCH__
/// Exempts a function from -ftz. It is for functions that use float only to emulate an operation
/// that a GPU does not flush.
#define CUCC_KEEPS_DENORMALS __attribute__((annotate("cucc.keeps-denormals")))
#else
#define CUCC_KEEPS_DENORMALS
#endif

namespace cucc {

/// Converts magnitudes between float and a narrower format that has denormals. The caller handles
/// the sign, overflow and NaN.
template <int kExponentBits, int kFractionBits> struct Magnitudes {
  static constexpr uint32_t kDropped = 23 - kFractionBits;
  static constexpr uint32_t kRebias = (128 - (1 << (kExponentBits - 1))) << 23;
  static constexpr uint32_t kLeastNormal = kRebias + (1 << 23);

  CUCC_HOST_DEVICE static uint32_t encode(float x) {
    // Adding this constant rounds a value in the denormal range, and leaves its code in the low
    // bits.
    constexpr uint32_t kShifter = kLeastNormal + (kDropped << 23);
    uint32_t bits = bitsOf(x) & 0x7fffffff;
    uint32_t denormal =
        bitsOf(addUnfused(bitCast<float>(bits), bitCast<float>(kShifter))) - kShifter;
    uint32_t normal =
        (bits - kRebias + (1 << (kDropped - 1)) - 1 + (bits >> kDropped & 1)) >> kDropped;
    return bits < kLeastNormal ? denormal : normal;
  }
  CUCC_HOST_DEVICE static float decode(uint32_t code) {
    float normal = bitCast<float>((code << kDropped) + kRebias);
    return code >> kFractionBits ? normal : 2 * normal - bitCast<float>(kLeastNormal);
  }
};

// The two 16-bit formats round to nearest, and encode every NaN as 0x7fff, as a GPU does.
struct HalfFormat {
#ifdef __CUDA_ARCH__
  CUCC_HOST_DEVICE static uint16_t encode(float x) {
    return bitsOf(_Float16(x == x ? x : bitCast<float>(0x7fffffff)));
  }
  CUCC_HOST_DEVICE static float decode(uint16_t bits) { return bitCast<_Float16>(bits); }
#else
  CUCC_HOST_DEVICE static uint16_t encode(float x) {
    uint32_t magnitude = lesser(Magnitudes<5, 10>::encode(x), 0x7c00u);
    return uint16_t(x == x ? (bitsOf(x) >> 16 & 0x8000) | magnitude : 0x7fff);
  }
  CUCC_HOST_DEVICE static float decode(uint16_t bits) {
    uint32_t code = bits & 0x7fff;
    uint32_t magnitude =
        code < 0x7c00 ? bitsOf(Magnitudes<5, 10>::decode(code)) : 0x7f800000 | code << 13;
    return bitCast<float>(uint32_t(bits & 0x8000) << 16 | magnitude);
  }
#endif

  /// Returns `a * b + c` rounded to odd, for the caller to round to half. The product of two halves
  /// is exact in float.
  CUCC_HOST_DEVICE static float fusedForNarrowing(float a, float b, float c) {
    float product = multiplyUnfused(a, b), sum = addUnfused(product, c);
    // This is Knuth's TwoSum. It is cheaper than errorOfSum, and these values are too small to
    // overflow it.
    float fromC = sum - product;
    return adjustRounding<Rounding::odd>(sum, (product - (sum - fromC)) + (c - fromC));
  }
};

struct BFloat16Format {
  CUCC_HOST_DEVICE static uint16_t encode(float x) {
    return uint16_t(x == x ? (bitsOf(x) + 0x7fff + (bitsOf(x) >> 16 & 1)) >> 16 : 0x7fff);
  }
  CUCC_HOST_DEVICE static float decode(uint16_t bits) {
    return bitCast<float>(uint32_t(bits) << 16);
  }

  /// Returns `a * b + c` rounded to odd, for the caller to round to bfloat16. The product may be
  /// out of the range of float, so it is a double.
  CUCC_HOST_DEVICE static float fusedForNarrowing(float a, float b, float c) {
    double product = multiplyUnfused<double>(a, b), sum = addUnfused<double>(product, c);
    return roundToFloat<Rounding::odd>(sum, errorOfSum<double>(product, c, sum));
  }
};

/// A float with 10 bits of fraction. Ties round away from zero.
struct Tf32Format {
  static constexpr uint32_t kMask = 0xffffe000;
  CUCC_HOST_DEVICE static uint32_t encode(float x) {
    return (bitsOf(x) + (x == x ? 0x1000 : 0)) & kMask;
  }
  CUCC_HOST_DEVICE static float decode(uint32_t bits) { return bitCast<float>(bits & kMask); }
};

/// These round a float, a double or an integer to a 16-bit `Format`, as if in a single step.
template <class Format, Rounding kMode> CUCC_HOST_DEVICE uint16_t encode(float x) {
  uint16_t nearest = Format::encode(x);
  // The magnitudes are compared as bits, because -ftz would affect a comparison of floats.
  uint32_t exact = bitsOf(x) << 1, back = bitsOf(Format::decode(nearest)) << 1;
  int outwards = x == x ? (exact > back) - (exact < back) : 0;
  return adjustRounding<kMode>(nearest, isNegative(x) ? -outwards : outwards);
}
template <class Format, Rounding kMode> CUCC_HOST_DEVICE uint16_t encode(double x) {
  return encode<Format, kMode>(roundToFloat<Rounding::odd>(x));
}
template <class Format, Rounding kMode, class Integer> CUCC_HOST_DEVICE uint16_t encode(Integer x) {
  // Converting to float first is safe here: either it is exact, or the integer overflows half
  // anyway.
  if (sizeof x <= 2 || __is_same(Format, HalfFormat))
    return encode<Format, kMode>(float(x));
  // A double cannot hold the low 11 bits of a large integer, so they are rounded to odd first.
  bool inexact = sizeof x == 8 && __builtin_fabs(double(x)) >= double(1ll << 53) && (x & 0x7ff);
  return encode<Format, kMode>(double(inexact ? Integer((x & ~Integer(0x7ff)) | 0x800) : x));
}

} // namespace cucc

#endif
