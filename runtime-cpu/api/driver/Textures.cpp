// Arrays, textures and surfaces, whose descriptions differ from the runtime API's.
#include "runtime-cpu/api/driver/Forward.h"

#include "channel_descriptor.h"

using namespace cucc::runtime;

namespace {

struct Format {
  CUarray_format name;
  cudaChannelFormatKind kind;
  int bits;
};
constexpr Format kFormats[] = {{CU_AD_FORMAT_UNSIGNED_INT8, cudaChannelFormatKindUnsigned, 8},
                               {CU_AD_FORMAT_UNSIGNED_INT16, cudaChannelFormatKindUnsigned, 16},
                               {CU_AD_FORMAT_UNSIGNED_INT32, cudaChannelFormatKindUnsigned, 32},
                               {CU_AD_FORMAT_SIGNED_INT8, cudaChannelFormatKindSigned, 8},
                               {CU_AD_FORMAT_SIGNED_INT16, cudaChannelFormatKindSigned, 16},
                               {CU_AD_FORMAT_SIGNED_INT32, cudaChannelFormatKindSigned, 32},
                               {CU_AD_FORMAT_HALF, cudaChannelFormatKindFloat, 16},
                               {CU_AD_FORMAT_FLOAT, cudaChannelFormatKindFloat, 32}};

void fromChannels(cudaChannelFormatDesc channels, CUarray_format &name, unsigned &count) {
  name = std::ranges::find_if(kFormats, [&](const Format &format) {
           return format.kind == channels.f && format.bits == channels.x;
         })->name;
  count = (channels.x + channels.y + channels.z + channels.w) / channels.x;
}

void createArray3D(cudaArray_t *array, const CUDA_ARRAY3D_DESCRIPTOR *shape) {
  const cudaChannelFormatDesc format = toChannels(deref(shape).Format, shape->NumChannels);
  check(
      cudaMalloc3DArray(array, &format, {shape->Width, shape->Height, shape->Depth}, shape->Flags));
}

void createArray(cudaArray_t *array, const CUDA_ARRAY_DESCRIPTOR *shape) {
  const CUDA_ARRAY3D_DESCRIPTOR flat{deref(shape).Width, shape->Height,      0,
                                     shape->Format,      shape->NumChannels, 0};
  createArray3D(array, &flat);
}

void createMipmap(cudaMipmappedArray_t *mipmap, const CUDA_ARRAY3D_DESCRIPTOR *shape,
                  unsigned levels) {
  const cudaChannelFormatDesc format = toChannels(deref(shape).Format, shape->NumChannels);
  check(cudaMallocMipmappedArray(mipmap, &format, {shape->Width, shape->Height, shape->Depth},
                                 levels, shape->Flags));
}

void describeArray3D(CUDA_ARRAY3D_DESCRIPTOR *shape, cudaArray_t array) {
  cudaChannelFormatDesc format;
  cudaExtent extent;
  unsigned flags;
  check(cudaArrayGetInfo(&format, &extent, &flags, array));
  deref(shape) = {extent.width, extent.height, extent.depth, CU_AD_FORMAT_FLOAT, 0, flags};
  fromChannels(format, shape->Format, shape->NumChannels);
}

void describeArray(CUDA_ARRAY_DESCRIPTOR *shape, cudaArray_t array) {
  CUDA_ARRAY3D_DESCRIPTOR full;
  describeArray3D(&full, array);
  deref(shape) = {full.Width, full.Height, full.Format, full.NumChannels};
}

// The two descriptions of a resource differ only for memory that is not an array.

cudaResourceDesc toRuntime(const CUDA_RESOURCE_DESC &resource) {
  auto result = std::bit_cast<cudaResourceDesc>(resource);
  if (const auto &from = resource.res.linear; resource.resType == CU_RESOURCE_TYPE_LINEAR)
    result.res.linear = {std::bit_cast<void *>(from.devPtr),
                         toChannels(from.format, from.numChannels), from.sizeInBytes};
  if (const auto &from = resource.res.pitch2D; resource.resType == CU_RESOURCE_TYPE_PITCH2D)
    result.res.pitch2D = {std::bit_cast<void *>(from.devPtr),
                          toChannels(from.format, from.numChannels), from.width, from.height,
                          from.pitchInBytes};
  return result;
}

void getResource(CUDA_RESOURCE_DESC *result, CUtexObject object) {
  cudaResourceDesc resource;
  check(cudaGetTextureObjectResourceDesc(&resource, object));
  deref(result) = std::bit_cast<CUDA_RESOURCE_DESC>(resource);
  if (auto &to = result->res.linear; resource.resType == cudaResourceTypeLinear) {
    fromChannels(resource.res.linear.desc, to.format, to.numChannels);
    to.sizeInBytes = resource.res.linear.sizeInBytes;
  }
  if (const auto &from = resource.res.pitch2D; resource.resType == cudaResourceTypePitch2D) {
    auto &to = result->res.pitch2D = {std::bit_cast<CUdeviceptr>(from.devPtr),
                                      CU_AD_FORMAT_FLOAT,
                                      0,
                                      from.width,
                                      from.height,
                                      from.pitchInBytes};
    fromChannels(from.desc, to.format, to.numChannels);
  }
}

constexpr std::pair<unsigned, int cudaTextureDesc::*> kSamplingFlags[] = {
    {CU_TRSF_NORMALIZED_COORDINATES, &cudaTextureDesc::normalizedCoords},
    {CU_TRSF_SRGB, &cudaTextureDesc::sRGB},
    {CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION, &cudaTextureDesc::disableTrilinearOptimization},
    {CU_TRSF_SEAMLESS_CUBEMAP, &cudaTextureDesc::seamlessCubemap}};

/// Copies the fields that both descriptions of sampling have.
template <class To, class From> To withCommonFields(const From &from) {
  To to{};
  const auto copy = []<class T>(T &field, const auto &value) {
    static_assert(sizeof field == sizeof value);
    __builtin_memcpy(&field, &value, sizeof field);
  };
  copy(to.addressMode, from.addressMode);
  copy(to.filterMode, from.filterMode);
  copy(to.maxAnisotropy, from.maxAnisotropy);
  copy(to.mipmapFilterMode, from.mipmapFilterMode);
  copy(to.mipmapLevelBias, from.mipmapLevelBias);
  copy(to.minMipmapLevelClamp, from.minMipmapLevelClamp);
  copy(to.maxMipmapLevelClamp, from.maxMipmapLevelClamp);
  copy(to.borderColor, from.borderColor);
  return to;
}

void createTexture(CUtexObject *texture, const CUDA_RESOURCE_DESC *resource,
                   const CUDA_TEXTURE_DESC *sampling, const cudaResourceViewDesc *view) {
  const cudaResourceDesc convertedResource = toRuntime(deref(resource));
  auto converted = withCommonFields<cudaTextureDesc>(deref(sampling));
  for (const auto &[flag, field] : kSamplingFlags)
    converted.*field = (sampling->flags & flag) != 0;
  // Here, normalising is the default, and is skipped for the formats that cannot have it.
  converted.readMode = sampling->flags & CU_TRSF_READ_AS_INTEGER ? cudaReadModeElementType
                                                                 : cudaReadModeNormalizedFloat;
  cudaError_t error = cudaCreateTextureObject(texture, &convertedResource, &converted, view);
  if (error == cudaErrorInvalidNormSetting) {
    converted.readMode = cudaReadModeElementType;
    error = cudaCreateTextureObject(texture, &convertedResource, &converted, view);
  }
  check(error);
}

void getSampling(CUDA_TEXTURE_DESC *result, CUtexObject texture) {
  cudaTextureDesc sampling;
  check(cudaGetTextureObjectTextureDesc(&sampling, texture));
  deref(result) = withCommonFields<CUDA_TEXTURE_DESC>(sampling);
  result->flags = sampling.readMode == cudaReadModeElementType ? CU_TRSF_READ_AS_INTEGER : 0;
  for (const auto &[flag, field] : kSamplingFlags)
    result->flags |= sampling.*field ? flag : 0;
}

void getLinearWidth(size_t *width, CUarray_format format, unsigned channels, int device) {
  const cudaChannelFormatDesc converted = toChannels(format, channels);
  check(cudaDeviceGetTexture1DLinearMaxWidth(width, &converted, device));
}

} // namespace

cudaChannelFormatDesc cucc::runtime::toChannels(CUarray_format name, unsigned channels) {
  const Format *format = std::ranges::find(kFormats, name, &Format::name);
  require(format != std::end(kFormats), cudaErrorNotSupported);
  require(channels <= 4 && channels);
  return cucc::channelFormat(channels, format->bits, format->kind);
}

CUCC_DRIVER(cuArrayCreate, 3020, createArray)
CUCC_DRIVER(cuArray3DCreate, 3020, createArray3D)
CUCC_DRIVER(cuArrayGetDescriptor, 3020, describeArray)
CUCC_DRIVER(cuArray3DGetDescriptor, 3020, describeArray3D)
CUCC_DRIVER(cuArrayDestroy, 2000, cudaFreeArray)
CUCC_DRIVER(cuMipmappedArrayCreate, 5000, createMipmap)
CUCC_DRIVER(cuMipmappedArrayGetLevel, 5000, cudaGetMipmappedArrayLevel)
CUCC_DRIVER(cuMipmappedArrayDestroy, 5000, cudaFreeMipmappedArray)
CUCC_DRIVER(cuDeviceGetTexture1DLinearMaxWidth, 11010, getLinearWidth)
CUCC_DRIVER(cuTexObjectCreate, 5000, createTexture)
CUCC_DRIVER(cuTexObjectDestroy, 5000, cudaDestroyTextureObject)
CUCC_DRIVER(cuTexObjectGetResourceDesc, 5000, getResource)
CUCC_DRIVER(cuTexObjectGetTextureDesc, 5000, getSampling)
CUCC_DRIVER(cuTexObjectGetResourceViewDesc, 5000, cudaGetTextureObjectResourceViewDesc)
CUCC_DRIVER(cuSurfObjectCreate, 5000, cudaCreateSurfaceObject)
CUCC_DRIVER(cuSurfObjectDestroy, 5000, cudaDestroySurfaceObject)
CUCC_DRIVER(cuSurfObjectGetResourceDesc, 5000, getResource)
