// The functions that read and write a surface. Their x coordinate counts bytes.
#ifndef CUCC_DEVICE_SURFACES_H
#define CUCC_DEVICE_SURFACES_H

#include "../api/surface_types.h"
#include "textures.h"

namespace cucc {

/// Returns the address for an access of `bytes` bytes at (x, y, z), or null if the access is to be
/// skipped.
CUCC_DEVICE void *onSurface(cudaSurfaceObject_t object, int bytes, int x, int y, int z,
                            cudaSurfaceBoundaryMode mode) {
  const abi::Texture &surface = textureOf(object);
  const abi::Image &image = surface.levels[0];
  int lastX = image.size[0] * surface.channels * surface.channelBytes - bytes;
  int column = clamp(x, 0, lastX), row = clamp(y, 0, image.size[1] - 1);
  int slice = clamp(z, 0, image.size[2] - 1);
  char *address =
      image.data + column +
      ptrdiff_t(row * image.rowStride + slice * image.sliceStride) * surface.channelBytes;
  if (mode == cudaBoundaryModeClamp || (column == x && row == y && slice == z))
    return address;
  // To trap, return an unmapped address. Accessing it gives the same error as on a GPU.
  return mode == cudaBoundaryModeZero ? nullptr : (void *)16;
}

} // namespace cucc

#define CUCC_SURFACE(shape, parameters, y, z)                                                      \
  template <class T>                                                                               \
  CUCC_DEVICE T surf##shape##read(cudaSurfaceObject_t object, CUCC_UNPARENTHESISE parameters,      \
                                  cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {           \
    T *texel = (T *)cucc::onSurface(object, sizeof(T), x, y, z, mode);                             \
    return texel ? *texel : T();                                                                   \
  }                                                                                                \
  template <class T, class... Coordinates>                                                         \
  CUCC_DEVICE void surf##shape##read(T *result, cudaSurfaceObject_t object,                        \
                                     Coordinates... coordinates) {                                 \
    *result = surf##shape##read<T>(object, coordinates...);                                        \
  }                                                                                                \
  template <class T>                                                                               \
  CUCC_DEVICE void surf##shape##write(T value, cudaSurfaceObject_t object,                         \
                                      CUCC_UNPARENTHESISE parameters,                              \
                                      cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {       \
    if (T *texel = (T *)cucc::onSurface(object, sizeof(T), x, y, z, mode))                         \
      *texel = value;                                                                              \
  }
CUCC_SURFACE(1D, (int x), 0, 0)
CUCC_SURFACE(2D, (int x, int y), y, 0)
CUCC_SURFACE(3D, (int x, int y, int z), y, z)
CUCC_SURFACE(1DLayered, (int x, int layer), 0, layer)
CUCC_SURFACE(2DLayered, (int x, int y, int layer), y, layer)
CUCC_SURFACE(Cubemap, (int x, int y, int face), y, face)
CUCC_SURFACE(CubemapLayered, (int x, int y, int layerFace), y, layerFace)
#undef CUCC_SURFACE

#endif
