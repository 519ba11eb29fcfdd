// A texture unit in software, with a GPU's fixed-point coordinates and weights. The descriptor is
// read at run time. Its fields are the same for all threads, so the SIMD engine tests them with
// scalar branches, and only the reads of texels are gathers.
#ifndef CUCC_DEVICE_SAMPLING_H
#define CUCC_DEVICE_SAMPLING_H

#include "../abi/textures.h"
#include "narrow_formats.h"

namespace cucc {

/// Converts an address that the runtime has already aligned to a pointer. The mask shows the
/// compiler that it need not check the alignment.
template <class T> CUCC_DEVICE const T *knownAligned(uintptr_t address) {
  return (const T *)(address & -alignof(T));
}
CUCC_DEVICE const AliasingWord *wordsOf(const abi::Image &image) {
  return knownAligned<uint32_t>(uintptr_t(image.data));
}

// ChannelOf is the type of a vector's elements, or a scalar type itself.
template <class T> CUCC_HOST_DEVICE auto firstChannel(T texel, int) -> decltype(texel.x);
template <class T> CUCC_HOST_DEVICE T firstChannel(T texel, ...);
template <class T> using ChannelOf = decltype(firstChannel(T(), 0));

/// A position in an image of `kDimensions`, and the layer or face that it is in.
template <int kDimensions> struct Point {
  float at[kDimensions];
  int layer;
  int offset[kDimensions] = {}; ///< In texels of the level that is read.
};

/// Reads texels of type `T`, a scalar or a vector.
template <class T> class Sampler {
public:
  CUCC_DEVICE Sampler(const abi::Texture &texture, const cudaTextureDesc &how)
      : texture(texture), how(how) {}

  /// Reads the texel at integer coordinates, or returns zero if a coordinate or the level is out of
  /// range.
  CUCC_DEVICE T element(int x, int y = 0, int z = 0, int level = 0) const {
    auto isBelow = [](int index, int limit) {
      return index == 0 || unsigned(index) < unsigned(limit);
    };
    bool hasLevel = isBelow(level, texture.levelCount);
    const abi::Image &image = texture.levels[hasLevel ? level : 0];
    bool inside = unsigned(x) < unsigned(image.size[0]) && isBelow(y, image.size[1]) &&
                  isBelow(z, image.size[2]) && hasLevel;
    Texel texel =
        read(image,
             {inside ? x * texture.channels + y * image.rowStride + z * image.sliceStride : 0, 0});
    return result([&](int c) { return inside ? texel.channel[c] : 0; });
  }

  template <int kDimensions> CUCC_DEVICE T sample(Point<kDimensions> point) const {
    return result(sampleLevel(point, 0, 256));
  }

  /// Samples the nearest mipmap level, or blends the two around `level`. Weights are in 256ths.
  template <int kDimensions> CUCC_DEVICE T sample(Point<kDimensions> point, float level) const {
    level = clamp(level + how.mipmapLevelBias, how.minMipmapLevelClamp, how.maxMipmapLevelClamp);
    int fixed = int(256 * clamp(level == level ? level : 0, 0.0f, float(texture.levelCount - 1)));
    bool blends = kIsFloat && how.mipmapFilterMode == cudaFilterModeLinear;
    Texel sum = {};
#pragma GCC unroll 1
    for (int coarser = 0; coarser <= blends; ++coarser) {
      int share = !blends ? 256 : coarser ? fixed & 255 : 256 - (fixed & 255);
      Texel part = sampleLevel(point, (fixed + (blends ? 255 * coarser : 128)) >> 8, share);
      sum = coarser ? accumulate(sum, part, 256) : part;
    }
    return result(sum);
  }

  /// Returns the mipmap level at which the longest of the gradients `dx` and `dy` and their scaled
  /// diagonals covers one texel.
  template <int kDimensions> CUCC_DEVICE float levelFor(const float *dx, const float *dy) const {
    float steps[2][3] = {};
    for (int i = 0; i < kDimensions; ++i) {
      float size = how.normalizedCoords ? float(texture.levels[0].size[i]) : 1;
      steps[0][i] = dx[i] * size;
      steps[1][i] = dy[i] * size;
    }
    return levelForTexels(steps[0], steps[1]);
  }

  /// Returns the mipmap level for a cubemap. It depends on how far each gradient moves the
  /// direction (x, y, z) across the cube's surface.
  CUCC_DEVICE float levelOnCube(float x, float y, float z, const float *dx, const float *dy) const {
    float steps[2][3];
    stepOnCube({x, y, z}, dx, steps[0]);
    stepOnCube({x, y, z}, dy, steps[1]);
    return levelForTexels(steps[0], steps[1]);
  }

  /// Returns one channel of each of the four texels that a filter would blend, anticlockwise from
  /// the top left.
  CUCC_DEVICE T gather(Point<2> point, int channel) const {
    const abi::Image &image = texture.levels[0];
    Neighbours x = neighbours(image, 0, inTexels(image, 0, shifted(image, point, 0))),
               y = neighbours(image, 1, inTexels(image, 1, shifted(image, point, 1)));
    return result([&](int corner) {
      Place place = join(layerStart(image, point.layer),
                         join(x.on(corner == 1 || corner == 2), y.on(corner < 2)));
      Texel texel = read(image, place);
      return channel & 2 ? (channel & 1 ? texel(3) : texel(2)) : channel & 1 ? texel(1) : texel(0);
    });
  }

  /// Returns the point at which the direction (x, y, z) meets the cube. Its coordinates are
  /// normalised if the texture expects that, and otherwise count texels.
  CUCC_DEVICE Point<2> onCube(float x, float y, float z, int layer) const {
    int axis = majorAxis(x, y, z);
    float major = axis == 2 ? z : axis == 1 ? y : x, length = __builtin_fabsf(major);
    float s = axis == 0 ? -z / major : x / (axis == 1 ? length : major);
    float t = axis == 1 ? z / major : -y / length;
    float scale = how.normalizedCoords ? 0.5f : 0.5f * float(texture.levels[0].size[0]);
    layer = int(lesser<unsigned>(layer, texture.levels[0].size[2] / 6 - 1));
    return {{(s + 1) * scale, (t + 1) * scale}, 6 * layer + 2 * axis + (major < 0)};
  }

private:
  using Channel = ChannelOf<T>;
  static constexpr int kChannels = sizeof(T) / sizeof(Channel);
  static constexpr bool kIsFloat = __is_same(Channel, float);

  /// Each channel holds the 32 bits of a float or an integer.
  struct Texel {
    uint32_t channel[kChannels];
    CUCC_DEVICE uint32_t operator()(int c) const { return channel[c]; }
  };
  /// The location of a texel.
  struct Place {
    int offset;  ///< The offset in channels. It is within the image even for a border texel.
    int outside; ///< Nonzero for a border texel. An int vectorises better than a bool.
  };
  /// The two texels around a coordinate, and the second one's weight in 256ths.
  struct Neighbours {
    Place low, high;
    int weight;
    CUCC_DEVICE Place on(bool isHigh) const {
      return {isHigh ? high.offset : low.offset, isHigh ? high.outside : low.outside};
    }
  };

  template <class Channels> CUCC_DEVICE static T result(Channels bits) {
    struct {
      Bits<Channel> channel[kChannels];
    } packed;
#pragma GCC unroll 4
    for (int c = 0; c < kChannels; ++c)
      packed.channel[c] = Bits<Channel>(bits(c));
    return bitCast<T>(packed);
  }

  CUCC_DEVICE static int majorAxis(float x, float y, float z) {
    float sizeX = __builtin_fabsf(x), sizeY = __builtin_fabsf(y), sizeZ = __builtin_fabsf(z);
    return sizeZ >= sizeX && sizeZ >= sizeY ? 2 : sizeY >= sizeX;
  }

  /// Returns the length of a vector, by the approximation that a GPU uses.
  CUCC_DEVICE static float approximateLength(float x, float y, float z) {
    x = __builtin_fabsf(x);
    y = __builtin_fabsf(y);
    z = __builtin_fabsf(z);
    float low = lesser(x, y), high = greater(x, y);
    return greater(high, z) + clamp(z, low, high) * (11.0f / 32) + lesser(low, z) / 4;
  }

  CUCC_DEVICE static float levelForTexels(const float *a, const float *b) {
    float side = greater(approximateLength(a[0], a[1], a[2]), approximateLength(b[0], b[1], b[2]));
    float diagonal = greater(approximateLength(a[0] + b[0], a[1] + b[1], a[2] + b[2]),
                             approximateLength(a[0] - b[0], a[1] - b[1], a[2] - b[2]));
    return __builtin_log2f(greater(side, diagonal * (11.0f / 16)));
  }

  /// Computes how many texels `step` moves the direction `from`. A step onto another face is
  /// unfolded into the plane of the first face.
  CUCC_DEVICE void stepOnCube(const float (&from)[3], const float *step, float *moved) const {
    float to[3] = {from[0] + step[0], from[1] + step[1], from[2] + step[2]};
    int oldAxis = majorAxis(from[0], from[1], from[2]), newAxis = majorAxis(to[0], to[1], to[2]);
    auto along = [](const float *v, int axis) {
      return __builtin_fabsf(axis == 2 ? v[2] : axis == 1 ? v[1] : v[0]);
    };
    for (int i = 0; i < 3; ++i)
      moved[i] = (to[i] / along(to, newAxis) - from[i] / along(from, oldAxis)) *
                 (0.5f * float(texture.levels[0].size[0]));
    float inward = along(moved, oldAxis);
    for (int i = 0; i < 3 && newAxis != oldAxis; ++i)
      moved[i] =
          i == oldAxis ? 0 : moved[i] + (i == newAxis ? __builtin_copysignf(inward, moved[i]) : 0);
  }

  template <int kDimensions>
  CUCC_DEVICE float shifted(const abi::Image &image, const Point<kDimensions> &point,
                            int axis) const {
    if (!point.offset[axis])
      return point.at[axis];
    // An offset is a signed integer of four bits.
    float offset = float((point.offset[axis] & 7) - (point.offset[axis] & 8));
    return point.at[axis] + offset / float(how.normalizedCoords ? image.size[axis] : 1);
  }

  CUCC_DEVICE static Place layerStart(const abi::Image &image, int layer) {
    return {int(lesser<unsigned>(layer, image.size[2] - 1)) * image.sliceStride, 0};
  }

  /// Rounds to fixed point with 8 bits of fraction.
  CUCC_DEVICE static int toFixed(float x) { return (int(__builtin_floorf(x * 512)) + 1) >> 1; }
  CUCC_DEVICE static Place join(Place a, Place b) {
    return {a.offset + b.offset, a.outside | b.outside};
  }

  CUCC_DEVICE static Texel accumulate(Texel sum, Texel term, int weight) {
    return forEachChannel([&](int c) {
      // A texel with zero weight must not spread its infinity or NaN to the sum.
      float value = weight ? bitCast<float>(term(c)) : 0;
      return bitsOf(__builtin_fmaf(value, float(weight) / 256, bitCast<float>(sum(c))));
    });
  }

  /// Returns the correctly rounded quotient. This is faster than a division, because all threads
  /// share the reciprocal.
  CUCC_DEVICE static float quotient(float dividend, float divisor) {
    float reciprocal = 1 / divisor, estimate = multiplyUnfused(dividend, reciprocal);
    return __builtin_fmaf(__builtin_fmaf(-estimate, divisor, dividend), reciprocal, estimate);
  }

  /// Converts from sRGB with 15 correct bits. It computes the power 2.4 as the square times a
  /// polynomial in the square root.
  CUCC_DEVICE static float linearFromSrgb(float x) {
    constexpr float kTerms[] = {0.0920225711f, -0.389089278f, 0.703991415f,
                                -0.772084618f, 1.32867672f,   0.0364831949f};
    float base = __builtin_fmaf(x, 1 / 1.055f, 0.055f / 1.055f), root = __builtin_sqrtf(base),
          sum = 0;
#pragma GCC unroll 6
    for (float term : kTerms)
      sum = __builtin_fmaf(sum, root, term);
    return x <= 0.04045f ? x * (1 / 12.92f) : x < 1 ? base * base * sum : 1;
  }

  template <class Change> CUCC_DEVICE static Texel forEachChannel(Change change) {
    Texel texel;
#pragma GCC unroll 4
    for (int c = 0; c < kChannels; ++c)
      texel.channel[c] = change(c);
    return texel;
  }

  /// Reads a texel whose channels have 8 or 16 bits. It loads the words that contain the texel,
  /// because a CPU cannot gather anything smaller.
  CUCC_DEVICE Texel readNarrow(const abi::Image &image, int offset) const {
    int width = 8 * texture.channelBytes, index = offset >> (3 - texture.channelBytes);
    bool isSigned = texture.kind == cudaChannelFormatKindSigned;
    uint32_t first = readPartialWord(wordsOf(image), index) >> (unsigned(offset) * width & 31);
    uint32_t second = kChannels > 2 && width * texture.channels > 32
                          ? readPartialWord(wordsOf(image), index + 1)
                          : 0;
    Texel texel = forEachChannel([&](int c) {
      uint32_t top = (c > 1 && width == 16 ? second : first) << (-(c + 1) * width & 31);
      top = c == 0 || c < texture.channels ? top : 0;
      return isSigned ? uint32_t(int(top) >> (-width & 31)) : top >> (-width & 31);
    });
    if (kIsFloat && texture.kind == cudaChannelFormatKindFloat)
      return forEachChannel([&](int c) { return bitsOf(HalfFormat::decode(uint16_t(texel(c)))); });
    if (!kIsFloat || how.readMode != cudaReadModeNormalizedFloat)
      return texel;
    float largest = float((1 << ((width - isSigned) & 31)) - 1);
    texel = forEachChannel(
        [&](int c) { return bitsOf(greater(quotient(float(int(texel(c))), largest), -1.0f)); });
    if (!how.sRGB)
      return texel;
    return forEachChannel(
        [&](int c) { return c < 3 ? bitsOf(linearFromSrgb(bitCast<float>(texel(c)))) : texel(c); });
  }

  CUCC_DEVICE Texel read(const abi::Image &image, Place place) const {
    int offset = place.offset;
    Texel texel = texture.channelBytes < 4 ? readNarrow(image, offset) : forEachChannel([&](int c) {
      return c == 0 || c < texture.channels ? wordsOf(image)[offset + c] : 0;
    });
    return forEachChannel([&](int c) {
      uint32_t border = bitsOf(how.borderColor[c]);
      return place.outside ? border : texel(c);
    });
  }

  /// Whether `axis` repeats the image in the given `mode`. Wrap and mirror need normalised
  /// coordinates, and otherwise act as clamp.
  CUCC_DEVICE bool repeats(int axis, cudaTextureAddressMode mode) const {
    return how.normalizedCoords && how.addressMode[axis] == mode;
  }

  /// Converts a coordinate to texels. The result is limited to the image, its mirror image and a
  /// border of one texel.
  CUCC_DEVICE float inTexels(const abi::Image &image, int axis, float x) const {
    float size = float(image.size[axis]);
    if (how.normalizedCoords) {
      // A GPU truncates the coordinate, so that i / size usually lands in texel i - 1.
      float steps = image.size[axis] > 8192 ? 1 << 22 : 1 << 21;
      x = __builtin_floorf(x * steps) * (1 / steps);
      if (how.addressMode[axis] == cudaAddressModeWrap)
        x -= __builtin_floorf(x);
      else if (how.addressMode[axis] == cudaAddressModeMirror)
        x -= 2 * __builtin_floorf(x / 2);
      float scaled = multiplyUnfused(x, size);
      x = adjustRounding<Rounding::rd>(scaled, __builtin_fmaf(x, size, -scaled));
    }
    x = x == x ? x : 0;
    return clamp(x, -1.0f, 2 * size + 1);
  }

  CUCC_DEVICE Place place(const abi::Image &image, int axis, int index) const {
    int stride = axis == 0 ? texture.channels : axis == 1 ? image.rowStride : image.sliceStride;
    if (repeats(axis, cudaAddressModeMirror))
      index = lesser(index, 2 * image.size[axis] - 1 - index);
    int nearest = clamp(index, 0, image.size[axis] - 1);
    return {nearest * stride,
            (nearest - index) & -int(how.addressMode[axis] == cudaAddressModeBorder)};
  }

  /// Returns the two texels that a linear filter blends along `axis`. `x` is in texels.
  CUCC_DEVICE Neighbours neighbours(const abi::Image &image, int axis, float x) const {
    int fixed = toFixed(x) - 128, low = fixed >> 8, high = low + 1;
    if (repeats(axis, cudaAddressModeWrap)) {
      low = low < 0 ? image.size[axis] - 1 : low;
      high = high < image.size[axis] ? high : 0;
    }
    Place first = place(image, axis, low), second = place(image, axis, high);
    int differs = (first.offset ^ second.offset) | (how.addressMode[axis] == cudaAddressModeBorder);
    return {first, second, differs ? fixed & 255 : 0};
  }

  /// Returns the share of the weight `total` that goes to one corner. A GPU splits the weight along
  /// z, then x, then y, and each time rounds one part to an integer.
  template <int kDimensions>
  CUCC_DEVICE static int weightOf(int corner, const Neighbours (&around)[kDimensions], int total) {
    auto split = [&](int whole, int axis, int roundedSide) {
      if (axis >= kDimensions)
        return whole;
      int share = roundedSide ? around[axis].weight : 256 - around[axis].weight;
      int rounded = (whole * share + 128) >> 8;
      return (corner >> axis & 1) == roundedSide ? rounded : whole - rounded;
    };
    return split(split(split(total, 2, 1), 0, 1), 1, corner & 1);
  }

  /// A GPU blends narrow channels with only 16 bits of precision, and rounds ties up.
  CUCC_DEVICE Texel roundToSixteenBits(Texel blend) const {
    float steps = texture.kind == cudaChannelFormatKindSigned ? 32767 : 65535;
    return forEachChannel([&](int c) {
      float x = bitCast<float>(blend(c));
      return bitsOf(texture.kind == cudaChannelFormatKindFloat
                        ? HalfFormat::decode(HalfFormat::encode(x * (1 + __FLT_EPSILON__)))
                        : quotient(__builtin_floorf(__builtin_fmaf(x, steps, 0.5f)), steps));
    });
  }

  template <int kDimensions>
  CUCC_DEVICE static Place placeOf(int corner, Place start,
                                   const Neighbours (&around)[kDimensions]) {
#pragma GCC unroll 3
    for (int axis = 0; axis < kDimensions; ++axis)
      start = join(start, around[axis].on(corner >> axis & 1));
    return start;
  }

  /// Filters integers, which only the driver API allows. A GPU rounds narrow channels to nearest,
  /// and words down.
  template <int kDimensions>
  CUCC_DEVICE Texel blendIntegers(const abi::Image &image, Place start,
                                  const Neighbours (&around)[kDimensions]) const {
    const bool isSigned = texture.kind == cudaChannelFormatKindSigned;
    int64_t sums[kChannels] = {};
#pragma GCC unroll 1
    for (int corner = 0; corner < 1 << kDimensions; ++corner) {
      const Texel texel = read(image, placeOf(corner, start, around));
      const int64_t weight = weightOf(corner, around, 256);
#pragma GCC unroll 4
      for (int c = 0; c < kChannels; ++c)
        sums[c] += weight * (isSigned ? int64_t(int(texel(c))) : int64_t(texel(c)));
    }
    const int rounding = texture.channelBytes < 4 ? 128 : 0;
    return forEachChannel([&](int c) { return uint32_t((sums[c] + rounding) >> 8); });
  }

  /// Samples one mipmap level, and scales the result by `share`, which is in 256ths.
  template <int kDimensions>
  CUCC_LARGE_DEVICE Texel sampleLevel(Point<kDimensions> point, int level, int share) const {
    const abi::Image &image = texture.levels[level];
    Place start = layerStart(image, point.layer);
    bool filters = how.filterMode == cudaFilterModeLinear &&
                   (kIsFloat || texture.kind != cudaChannelFormatKindFloat);
    Neighbours around[kDimensions];
    Place first = start;
    int weights = 0;
#pragma GCC unroll 3
    for (int axis = 0; axis < kDimensions; ++axis) {
      float x = inTexels(image, axis, shifted(image, point, axis));
      around[axis] = filters ? neighbours(image, axis, x)
                             : Neighbours{place(image, axis, int(__builtin_floorf(x))), {}, 0};
      first = join(first, around[axis].low);
      weights |= around[axis].weight;
    }

    Texel sum = read(image, first);
    if (!filters && share == 256)
      return sum;
    if (!kIsFloat)
      return blendIntegers(image, start, around);
    sum = accumulate({}, sum, weightOf(0, around, share));
    // Programs often filter at the centres of texels, where the other corners have no weight.
    if (weights != 0) {
      // Unrolling this would triple the time to compile a fetch.
#pragma GCC unroll 1
      for (int corner = 1; corner < 1 << kDimensions; ++corner)
        sum = accumulate(sum, read(image, placeOf(corner, start, around)),
                         weightOf(corner, around, share));
    }
    return texture.channelBytes == 4 || !filters ? sum : roundToSixteenBits(sum);
  }

  const abi::Texture &texture;
  const cudaTextureDesc &how;
};

} // namespace cucc

#endif
