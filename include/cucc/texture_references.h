// The texture and surface references that CUDA 12 removed. A reference is a managed variable that
// holds its sampling state and an object for the memory that it is bound to.
#ifndef CUCC_DEVICE_TEXTURE_REFERENCES_H
#define CUCC_DEVICE_TEXTURE_REFERENCES_H

#include "../channel_descriptor.h"
#include "abi/textures.h"
#include "device/surfaces.h"

namespace cucc {

template <class T> constexpr cudaChannelFormatDesc formatOf() {
  return channelFormat(sizeof(T) / sizeof(ChannelOf<T>), 8 * sizeof(ChannelOf<T>),
                       __is_same(ChannelOf<T>, float) ? cudaChannelFormatKindFloat
                       : isSigned<ChannelOf<T>>()     ? cudaChannelFormatKindSigned
                                                      : cudaChannelFormatKindUnsigned);
}

// Newer programs may declare the names of this namespace themselves, so the front end looks here
// only when ordinary lookup fails.
namespace legacy {

template <class T, int kType = cudaTextureType1D,
          cudaTextureReadMode kMode = cudaReadModeElementType>
struct texture : textureReference {
  constexpr texture(int normalised = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
                    cudaTextureAddressMode address = cudaAddressModeClamp,
                    cudaChannelFormatDesc format = formatOf<T>())
      : textureReference{normalised, filter, {address, address, address}, format, 0, 0, {}, 0, 0, 0,
                         0,          0} {}
};

template <class T, int kType = cudaSurfaceType1D> struct surface : surfaceReference {
  constexpr surface(cudaChannelFormatDesc format = {}) : surfaceReference{format, 0} {}
  CUCC_DEVICE operator cudaSurfaceObject_t() const { return __object; }
};

} // namespace legacy

template <class T, cudaTextureReadMode kMode, size_t = sizeof(T) / sizeof(ChannelOf<T>)>
struct Fetched : Identity<T> {};
template <class T> struct Fetched<T, cudaReadModeNormalizedFloat, 1> : Identity<float> {};
template <class T> struct Fetched<T, cudaReadModeNormalizedFloat, 2> : Identity<float2> {};
template <class T> struct Fetched<T, cudaReadModeNormalizedFloat, 4> : Identity<float4> {};

CUCC_DEVICE cudaTextureDesc samplingOf(const legacy::textureReference &from,
                                       cudaTextureReadMode mode) {
  return {{from.addressMode[0], from.addressMode[1], from.addressMode[2]},
          from.filterMode,
          mode,
          from.sRGB,
          {},
          from.normalized,
          from.maxAnisotropy,
          from.mipmapFilterMode,
          from.mipmapLevelBias,
          from.minMipmapLevelClamp,
          from.maxMipmapLevelClamp,
          0,
          0};
}

/// Destroys the object of a reference, once the kernels that may be reading it have finished.
inline cudaError_t unbind(unsigned long long &object, cudaError_t (*destroy)(unsigned long long)) {
  if (!object)
    return cudaSuccess;
  cudaError_t error = cudaDeviceSynchronize();
  if (error == cudaSuccess)
    error = destroy(object);
  object = 0;
  return error;
}

inline cudaError_t bind(const legacy::textureReference &reference, const cudaResourceDesc &resource,
                        size_t *offset = nullptr) {
  if (offset)
    *offset = 0;
  cudaTextureDesc unused = {};
  cudaError_t error = unbind(reference.__object, cudaDestroyTextureObject);
  return error ? error : cudaCreateTextureObject(&reference.__object, &resource, &unused, nullptr);
}

inline cudaResourceDesc resourceOf(cudaArray_const_t array) {
  cudaResourceDesc resource = {};
  resource.res.array.array = const_cast<cudaArray_t>(array);
  return resource;
}

} // namespace cucc

#define CUCC_FETCH_FROM_REFERENCE(name, parameters, expression)                                    \
  template <class T, int kType, cudaTextureReadMode kMode>                                         \
  CUCC_DEVICE auto name(const cucc::legacy::texture<T, kType, kMode> &reference,                   \
                        CUCC_UNPARENTHESISE parameters) {                                          \
    cudaTextureDesc how = cucc::samplingOf(reference, kMode);                                      \
    cucc::Sampler<typename cucc::Fetched<T, kMode>::Type> sampler(                                 \
        cucc::textureOf(reference.__object), how);                                                 \
    return expression;                                                                             \
  }
CUCC_TEXTURE_FETCHES(CUCC_FETCH_FROM_REFERENCE)
#undef CUCC_FETCH_FROM_REFERENCE

inline cudaError_t cudaBindTexture(size_t *offset, const cucc::legacy::textureReference *reference,
                                   const void *memory, const cudaChannelFormatDesc *format,
                                   size_t bytes = ~0u) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {const_cast<void *>(memory), *format, bytes};
  return cucc::bind(*reference, resource, offset);
}
inline cudaError_t cudaBindTexture(size_t *offset, const cucc::legacy::textureReference &reference,
                                   const void *memory, const cudaChannelFormatDesc &format,
                                   size_t bytes = ~0u) {
  return cudaBindTexture(offset, &reference, memory, &format, bytes);
}
inline cudaError_t cudaBindTexture(size_t *offset, const cucc::legacy::textureReference &reference,
                                   const void *memory, size_t bytes = ~0u) {
  return cudaBindTexture(offset, reference, memory, reference.channelDesc, bytes);
}

inline cudaError_t cudaBindTexture2D(size_t *offset,
                                     const cucc::legacy::textureReference *reference,
                                     const void *memory, const cudaChannelFormatDesc *format,
                                     size_t width, size_t height, size_t pitch) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {const_cast<void *>(memory), *format, width, height, pitch};
  return cucc::bind(*reference, resource, offset);
}
inline cudaError_t cudaBindTexture2D(size_t *offset,
                                     const cucc::legacy::textureReference &reference,
                                     const void *memory, const cudaChannelFormatDesc &format,
                                     size_t width, size_t height, size_t pitch) {
  return cudaBindTexture2D(offset, &reference, memory, &format, width, height, pitch);
}
inline cudaError_t cudaBindTexture2D(size_t *offset,
                                     const cucc::legacy::textureReference &reference,
                                     const void *memory, size_t width, size_t height,
                                     size_t pitch) {
  return cudaBindTexture2D(offset, reference, memory, reference.channelDesc, width, height, pitch);
}

// An array knows its own format.
inline cudaError_t cudaBindTextureToArray(const cucc::legacy::textureReference &reference,
                                          cudaArray_const_t array,
                                          const cudaChannelFormatDesc & = {}) {
  return cucc::bind(reference, cucc::resourceOf(array));
}
inline cudaError_t cudaBindTextureToArray(const cucc::legacy::textureReference *reference,
                                          cudaArray_const_t array, const cudaChannelFormatDesc *) {
  return cudaBindTextureToArray(*reference, array);
}
inline cudaError_t cudaBindTextureToMipmappedArray(const cucc::legacy::textureReference &reference,
                                                   cudaMipmappedArray_const_t array,
                                                   const cudaChannelFormatDesc & = {}) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeMipmappedArray;
  resource.res.mipmap.mipmap = const_cast<cudaMipmappedArray_t>(array);
  return cucc::bind(reference, resource);
}

inline cudaError_t cudaUnbindTexture(const cucc::legacy::textureReference &reference) {
  return cucc::unbind(reference.__object, cudaDestroyTextureObject);
}
inline cudaError_t cudaUnbindTexture(const cucc::legacy::textureReference *reference) {
  return cudaUnbindTexture(*reference);
}

inline cudaError_t cudaGetTextureReference(const cucc::legacy::textureReference **reference,
                                           const void *symbol) {
  *reference = static_cast<const cucc::legacy::textureReference *>(symbol);
  return cudaSuccess;
}

inline cudaError_t cudaBindSurfaceToArray(const cucc::legacy::surfaceReference &reference,
                                          cudaArray_const_t array,
                                          const cudaChannelFormatDesc & = {}) {
  cudaResourceDesc resource = cucc::resourceOf(array);
  cudaError_t error = cucc::unbind(reference.__object, cudaDestroySurfaceObject);
  return error ? error : cudaCreateSurfaceObject(&reference.__object, &resource);
}

#endif
