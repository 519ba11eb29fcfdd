// The functions that fetch from a texture object.
#ifndef CUCC_DEVICE_TEXTURES_H
#define CUCC_DEVICE_TEXTURES_H

#include "../api/vector_types.h"
#include "sampling.h"

// Each row of these tables is X(name, parameters, expression), where the expression fetches from
// `sampler`.
// clang-format off
#define CUCC_SAMPLE_FORMS(X, name, Gradient, dimensions, point, ...)                               \
  X(name, (__VA_ARGS__), sampler.sample(point))                                                    \
  X(name##Lod, (__VA_ARGS__, float level), sampler.sample(point, level))                           \
  X(name##Grad, (__VA_ARGS__, Gradient dx, Gradient dy),                                           \
    sampler.sample(point, sampler.template levelFor<dimensions>((float *)&dx, (float *)&dy)))
#define CUCC_CUBE_FORMS(X, name, layer, ...)                                                       \
  X(name, (__VA_ARGS__), sampler.sample(sampler.onCube(x, y, z, layer)))                           \
  X(name##Lod, (__VA_ARGS__, float level), sampler.sample(sampler.onCube(x, y, z, layer), level)) \
  X(name##Grad, (__VA_ARGS__, float4 dx, float4 dy),                                               \
    sampler.sample(sampler.onCube(x, y, z, layer),                                                 \
                   sampler.levelOnCube(x, y, z, (float *)&dx, (float *)&dy)))
#define CUCC_TEXTURE_FETCHES(X)                                                                    \
  X(tex1Dfetch, (int x), sampler.element(x))                                                       \
  CUCC_SAMPLE_FORMS(X, tex1D, float, 1, (cucc::Point<1>{{x}, 0}), float x)                         \
  CUCC_SAMPLE_FORMS(X, tex2D, float2, 2, (cucc::Point<2>{{x, y}, 0}), float x, float y)            \
  CUCC_SAMPLE_FORMS(X, tex3D, float4, 3, (cucc::Point<3>{{x, y, z}, 0}), float x, float y, float z) \
  CUCC_SAMPLE_FORMS(X, tex1DLayered, float, 1, (cucc::Point<1>{{x}, layer}), float x, int layer)   \
  CUCC_SAMPLE_FORMS(X, tex2DLayered, float2, 2, (cucc::Point<2>{{x, y}, layer}),                   \
                    float x, float y, int layer)                                                   \
  CUCC_CUBE_FORMS(X, texCubemap, 0, float x, float y, float z)                                     \
  CUCC_CUBE_FORMS(X, texCubemapLayered, layer, float x, float y, float z, int layer)
// clang-format on

namespace cucc {
CUCC_DEVICE const abi::Texture &textureOf(unsigned long long object) {
  return *knownAligned<abi::Texture>(object);
}
} // namespace cucc

#define CUCC_FETCH_FROM_OBJECT(name, parameters, expression)                                       \
  template <class T>                                                                               \
  CUCC_DEVICE T name(cudaTextureObject_t object, CUCC_UNPARENTHESISE parameters) {                 \
    cucc::Sampler<T> sampler(cucc::textureOf(object), cucc::textureOf(object).sampling);           \
    return expression;                                                                             \
  }                                                                                                \
  template <class T, class... Coordinates>                                                         \
  CUCC_DEVICE void name(T *result, cudaTextureObject_t object, Coordinates... coordinates) {       \
    *result = name<T>(object, coordinates...);                                                     \
  }
CUCC_TEXTURE_FETCHES(CUCC_FETCH_FROM_OBJECT)
CUCC_FETCH_FROM_OBJECT(tex2Dgather, (float x, float y, int channel = 0),
                       (sampler.gather({{x, y}, 0}, channel)))
#undef CUCC_FETCH_FROM_OBJECT

// The forms for sparse arrays. No array is sparse, so every texel is resident.
#define CUCC_SPARSE_FETCH(name, parameters, ...)                                                   \
  template <class T>                                                                               \
  CUCC_DEVICE T name(cudaTextureObject_t object, CUCC_UNPARENTHESISE parameters) {                 \
    *isResident = true;                                                                            \
    return name<T>(object, __VA_ARGS__);                                                           \
  }
#define CUCC_SPARSE_FORMS(name, Gradient, parameters, ...)                                         \
  CUCC_SPARSE_FETCH(name, (CUCC_UNPARENTHESISE parameters, bool *isResident), __VA_ARGS__)         \
  CUCC_SPARSE_FETCH(name##Lod, (CUCC_UNPARENTHESISE parameters, float level, bool *isResident),    \
                    __VA_ARGS__, level)                                                            \
  CUCC_SPARSE_FETCH(name##Grad,                                                                    \
                    (CUCC_UNPARENTHESISE parameters, Gradient dx, Gradient dy, bool *isResident),  \
                    __VA_ARGS__, dx, dy)
CUCC_SPARSE_FORMS(tex2D, float2, (float x, float y), x, y)
CUCC_SPARSE_FORMS(tex3D, float4, (float x, float y, float z), x, y, z)
CUCC_SPARSE_FORMS(tex2DLayered, float2, (float x, float y, int layer), x, y, layer)
CUCC_SPARSE_FETCH(tex2Dgather, (float x, float y, bool *isResident, int channel = 0), x, y, channel)
#undef CUCC_SPARSE_FORMS
#undef CUCC_SPARSE_FETCH

#endif
