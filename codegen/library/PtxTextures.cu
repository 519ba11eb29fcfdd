// The instructions on textures and surfaces. Coordinates, gradients and offsets are passed as
// arrays of three elements.

#include "codegen/library/Ptx.h"
#include "cucc/device/surfaces.h"

namespace cucc::ptx {

template <class T> CUCC_DEVICE Sampler<T> samplerOf(uint64_t object) {
  return {textureOf(object), textureOf(object).sampling};
}

template <int kDimensions>
CUCC_DEVICE Point<kDimensions> pointAt(const float *at, int layer, const int *offset) {
  Point<kDimensions> point{{}, layer};
  for (int i = 0; i < kDimensions; ++i) {
    point.at[i] = at[i];
    point.offset[i] = offset[i];
  }
  return point;
}

#define FETCH(name, T, Coordinate, detail, ...)                                                    \
  PTX(void, name)(T * texel, uint64_t object, Coordinate *at, int layer, detail,                   \
                  [[maybe_unused]] int *offset) {                                                  \
    Sampler<T> sampler = samplerOf<T>(object);                                                     \
    *texel = sampler.__VA_ARGS__;                                                                  \
  }
#define FETCHES(kind, T)                                                                           \
  FETCH(tex_##kind##_1d, T, float, float level, sample(pointAt<1>(at, layer, offset), level))      \
  FETCH(tex_##kind##_2d, T, float, float level, sample(pointAt<2>(at, layer, offset), level))      \
  FETCH(tex_##kind##_3d, T, float, float level, sample(pointAt<3>(at, layer, offset), level))      \
  FETCH(tex_##kind##_cube, T, float, float level,                                                  \
        sample(sampler.onCube(at[0], at[1], at[2], layer), level))                                 \
  FETCH(tex_##kind##_element, T, int, int level,                                                   \
        element(at[0] + offset[0], at[1] + offset[1], at[2] + offset[2] + layer, level))           \
  FETCH(tld4_##kind##_2d, T, float, int channel, gather(pointAt<2>(at, layer, offset), channel))   \
  FETCH(tld4_##kind##_cube, T, float, int channel,                                                 \
        gather(sampler.onCube(at[0], at[1], at[2], layer), channel))
FETCHES(float, float4)
FETCHES(integer, uint4)

#define LEVEL(shape, ...)                                                                          \
  PTX(float, level_##shape)(uint64_t object, [[maybe_unused]] float *at, float *dx, float *dy) {   \
    return samplerOf<float>(object).__VA_ARGS__;                                                   \
  }
LEVEL(1d, levelFor<1>(dx, dy))
LEVEL(2d, levelFor<2>(dx, dy))
LEVEL(3d, levelFor<3>(dx, dy))
LEVEL(cube, levelOnCube(at[0], at[1], at[2], dx, dy))

#define QUERY(property, value)                                                                     \
  PTX(int, query_##property)(uint64_t object, int level) {                                         \
    const abi::Texture &texture = textureOf(object);                                               \
    [[maybe_unused]] const int *size =                                                             \
        texture.levels[clamp(level, 0, texture.levelCount - 1)].size;                              \
    return value;                                                                                  \
  }
QUERY(width, size[0])
QUERY(height, size[1])
QUERY(depth, texture.isCubemap || size[2] == 1 ? 0 : size[2])
QUERY(surface_depth, size[2] == 1 ? 0 : size[2])
QUERY(array_size, size[2] / (texture.isCubemap ? 6 : 1))
QUERY(num_mipmap_levels, texture.levelCount)
QUERY(num_samples, 1)
QUERY(is_signed, texture.kind == cudaChannelFormatKindSigned)

/// Returns the address for a surface access of `bytes` bytes. If `bytes` is 0, the access is to one
/// texel, and `x` counts texels instead of bytes.
PTX(void *, on_surface)(uint64_t object, int bytes, int x, int y, int z,
                        cudaSurfaceBoundaryMode mode) {
  int texelBytes = textureOf(object).channels * textureOf(object).channelBytes;
  return onSurface(object, bytes ? bytes : texelBytes, bytes ? x : x * texelBytes, y, z, mode);
}

/// Converts 32-bit channels to the surface's format and stores them at `texel`, unless it is null.
PTX(void, store_texel)(uint64_t object, char *texel, const uint32_t *channels) {
  const abi::Texture &surface = textureOf(object);
  for (int c = 0; texel && c < surface.channels; ++c, texel += surface.channelBytes) {
    uint32_t bits = channels[c], largest = ~0u >> (32 - 8 * surface.channelBytes);
    if (surface.kind == cudaChannelFormatKindUnsigned)
      bits = lesser(bits, largest);
    else if (surface.kind == cudaChannelFormatKindSigned)
      bits = clamp<int>(bits, ~(largest / 2), largest / 2);
    else if (surface.channelBytes == 2)
      bits = encode<HalfFormat, Rounding::rz>(bitCast<float>(bits));
    for (int i = 0; i < surface.channelBytes; ++i)
      texel[i] = char(bits >> 8 * i);
  }
}

} // namespace cucc::ptx
