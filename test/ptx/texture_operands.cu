// Texture fetches with vector registers, a depth to compare with, or a sample.
// RUN: %cucc %s -lcuda -o %t && %t | diff - %S/texture_operands.expected
#include "Inputs/forms.h"

template <class T>
cudaResourceDesc array(cudaExtent extent, unsigned flags,
                       cudaChannelFormatDesc format = cudaCreateChannelDesc<T>()) {
  cudaResourceDesc resource = {};
  cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags | cudaArraySurfaceLoadStore);
  cudaMemcpy3DParms copy = {};
  copy.extent = {extent.width, extent.height + !extent.height, extent.depth + !extent.depth};
  std::vector<float> texels(4096);
  for (size_t i = 0; i < texels.size(); ++i)
    texels[i] = (i + 1) / 32.0f;
  copy.srcPtr = {texels.data(), extent.width * sizeof(T), extent.width, copy.extent.height};
  copy.dstArray = resource.res.array.array;
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);
  return resource;
}
// clang-format off
int main() {
  Forms forms;
  forms.threads = 8;
  const cudaResourceDesc resources[] = {array<float>({8, 4, 0}, 0), array<float4>({8, 4, 0}, 0), array<uchar2>({8, 4, 3}, cudaArrayLayered),
    array<short>({8, 4, 2}, 0), array<unsigned>({8, 0, 0}, 0), array<short>({8, 4, 0}, 0, cudaCreateChannelDescHalf()), array<char4>({8, 4, 0}, 0), array<ushort2>({8, 4, 0}, 0), array<int2>({8, 4, 0}, 0), array<uchar4>({8, 4, 0}, 0)};
  for (int i = 0; i < 10; ++i) {
    cudaTextureDesc how = {};
    how.filterMode = i == 1 || i == 7 ? cudaFilterModeLinear : cudaFilterModePoint;
    how.readMode = i == 6 || i == 7 ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
    how.normalizedCoords = i >= 5;
    for (int j = 0; j < 3; ++j) how.addressMode[j] = cudaTextureAddressMode((i + j + 1) % 4);
    cudaCreateTextureObject(&forms.objects[i], &resources[i], &how, nullptr);
  }
  for (const char *object : {"8"}) {
    const std::string at = std::string("ld.param.u64 X, [objects + ") + object + "]; cvt.rn.f32.u32 f0, Thread; mul.f32 f1, f0, 0.125; ";
    forms.run({at + "mov.v2.f32 v2, {f0, 1.5}; tex.2d.v4.f32.f32 v4, [X, v2]; mov.b64 d0, {v4.x, v4.w};",
      at + "tex.2d.v4.f32.f32 v4, [X, {f0, 1.5}], {1, 1, 0, 0}; mov.b64 d0, {v4.x, v4.w};",
      at + "tex.2d.v4.f32.f32 v4, [X, {2.5, 1.5}], f1; mov.b64 d0, {v4.x, v4.y};",
      at + "tex.2d.v4.f32.f32 v4, [X, {2.5, 1.5}], f1; mov.b64 d0, {v4.z, v4.w};",
      at + "tex.2d.v4.f32.f32 v4, [X, {f0, 0.75}], {1, 0}, 0.4; mov.b64 d0, {v4.x, v4.w};",
      at + "tld4.r.2d.v4.f32.f32 v4, [X, {2.0, 1.0}], f1; mov.b64 d0, {v4.x, v4.w};"});
  }
  const std::string first = "ld.param.u64 X, [objects]; cvt.rn.f32.u32 f0, Thread; ";
  forms.run({first + "tex.2dms.v4.f32.s32 v4, [X, {0, Thread, 1, 0}]; mov.b32 r0, v4.x;", first + "tex.2dms.v4.f32.s32 v4, [X, {Thread, 2, 1, 0}]; mov.b32 r0, v4.x;",
   "ld.param.u64 X, [objects + 16]; tex.a2dms.v4.u32.s32 v4, [X, {1, 0, Thread, 1}]; mov.b32 r0, v4.y;", "ld.param.u64 X, [objects + 16]; tex.a2dms.v4.u32.s32 v4, [X, {0, 1, Thread, 1}]; mov.b32 r0, v4.y;"});
  forms.run({first + "istypep.texref p0, X;", first + "istypep.surfref p0, X;"});
}
