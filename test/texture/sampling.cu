// Filtering at random positions, on every kind of resource and texel.
// RUN: %check-case
#include "table.h"

#include <cuda_fp16.h>

struct Textures {
  cudaTextureObject_t linear, wrapped, wrappedPoint, volume, bytes, shorts, halves, srgb, bordered,
      pitched, layers, cubePoint, cube, mipPoint, mip;
};

// clang-format off
#define ROWS(R) \
  R(tex2D<float>(t.linear, u * 8, v * 8)) R(tex2D<float>(t.wrapped, u, v)) \
  R(tex2D<float>(t.wrappedPoint, u, v)) R(tex2D<float>(t.linear, x, y)) \
  R(tex2D<float>(t.wrappedPoint, x, y)) R(tex3D<float>(t.volume, u * 8, v * 8, w * 8)) \
  R(tex2D<float4>(t.linear, u * 8, v * 8).w) R(tex2Dgather<float4>(t.linear, u * 8, v * 8, 0)) \
  R(tex2D<float>(t.bytes, u * 8, v * 8)) R(tex2D<float>(t.shorts, u * 8, v * 8)) \
  R(tex2D<float>(t.halves, u * 8, v * 8)) R(int(tex2D<float>(t.srgb, u * 8, v * 8) * 5)) \
  R(tex2D<int>(t.bordered, u * 8, v * 8)) R(tex2D<float>(t.pitched, u * 8, v * 8)) \
  R(tex2DLayered<float>(t.layers, u * 8, v * 8, int(a % 12) - 2)) \
  R(texCubemap<float>(t.cubePoint, u - 0.5f, v - 0.5f, w - 0.5f)) \
  R(texCubemap<float>(t.cube, u - 0.5f, v - 0.5f, w - 0.5f)) \
  R(tex2DLod<float>(t.mipPoint, u, v, w * 3)) R(tex2DLod<float>(t.mip, u, v, w * 3)) \
  R(tex2D<float>(t.mip, u, v)) R(tex2DGrad<float>(t.mipPoint, u, v, {1.1f / (1 << i % 5), 0}, {0, 0.1f}))
// clang-format on

__global__ void evaluate(const Inputs *inputs, U64 *result, Textures t) {
  TABLE_INPUTS;
  // From -0.25 to 1.25.
  auto position = [=](unsigned step) { return (i * step >> 8 & 0xffff) * (1.5f / 65536) - 0.25f; };
  float u = position(0x9e3779b1), v = position(0x85ebca6b), w = position(0xc2b2ae35);
  ROWS(TABLE_RESULT)
}

template <class T> static void fill(cudaArray_t array, size_t side, size_t depth) {
  std::mt19937 random(side + depth);
  std::vector<T> texels;
  for (size_t i = 0; i < side * side * depth; ++i)
    texels.push_back(T(int(random() % 256)));
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(texels.data(), side * sizeof(T), side, side);
  copy.dstArray = array;
  copy.extent = make_cudaExtent(side, side, depth);
  copy.kind = cudaMemcpyHostToDevice;
  check(cudaMemcpy3D(&copy));
}

template <class T>
static cudaResourceDesc array(size_t depth = 0, unsigned flags = 0,
                              cudaChannelFormatDesc format = cudaCreateChannelDesc<T>()) {
  cudaResourceDesc resource = {};
  check(cudaMalloc3DArray(&resource.res.array.array, &format, {8, 8, depth}, flags));
  fill<T>(resource.res.array.array, 8, depth ? depth : 1);
  return resource;
}

static cudaResourceDesc mipmaps() {
  cudaResourceDesc resource = {cudaResourceTypeMipmappedArray};
  cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  check(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &format, {8, 8, 0}, 4));
  for (int i = 0; i < 4; ++i) {
    cudaArray_t level;
    check(cudaGetMipmappedArrayLevel(&level, resource.res.mipmap.mipmap, i));
    fill<float>(level, 8 >> i, 1);
  }
  return resource;
}

enum { kLinear = 1, kNormalised = 2, kAsFloat = 4, kSrgb = 8, kBorder = 16, kRepeat = 32 };

static cudaTextureObject_t over(cudaResourceDesc resource, int options) {
  cudaTextureDesc how = {{cudaAddressModeClamp, cudaAddressModeClamp, cudaAddressModeClamp}};
  if (options & kRepeat)
    how.addressMode[0] = cudaAddressModeWrap, how.addressMode[1] = cudaAddressModeMirror;
  if (options & kBorder)
    how.addressMode[0] = cudaAddressModeBorder, how.borderColor[0] = 7;
  how.filterMode = how.mipmapFilterMode =
      options & kLinear ? cudaFilterModeLinear : cudaFilterModePoint;
  how.normalizedCoords = (options & kNormalised) != 0;
  how.readMode = options & kAsFloat ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
  how.sRGB = (options & kSrgb) != 0;
  how.maxMipmapLevelClamp = 9;
  cudaTextureObject_t texture;
  check(cudaCreateTextureObject(&texture, &resource, &how, nullptr));
  return texture;
}

int main(int argc, char **) {
  std::vector<float> rows(8 * 32);
  for (size_t i = 0; i < rows.size(); ++i)
    rows[i] = float(i * i % 251);
  Buffer<float> memory(rows);
  cudaResourceDesc pitched = {cudaResourceTypePitch2D},
                   plane = array<float>(0, cudaArrayTextureGather);
  pitched.res.pitch2D = {memory.p, cudaCreateChannelDesc<float>(), 7, 8, 32 * sizeof(float)};
  Textures textures = {over(plane, kLinear),
                       over(plane, kLinear | kNormalised | kRepeat),
                       over(plane, kNormalised | kRepeat),
                       over(array<float>(8), kLinear),
                       over(array<unsigned char>(), kLinear | kAsFloat),
                       over(array<short>(), kLinear | kAsFloat),
                       over(array<__half>(0, 0, cudaCreateChannelDescHalf()), kLinear),
                       over(array<unsigned char>(), kAsFloat | kSrgb),
                       over(array<int>(), kBorder),
                       over(pitched, kLinear | kBorder),
                       over(array<float>(8, cudaArrayLayered), kLinear),
                       over(array<float>(6, cudaArrayCubemap), kNormalised),
                       over(array<float>(6, cudaArrayCubemap), kLinear | kNormalised),
                       over(mipmaps(), kNormalised),
                       over(mipmaps(), kLinear | kNormalised)};
  runTable({ROWS(TABLE_LABEL)}, argc > 1, evaluate, textures);
}
