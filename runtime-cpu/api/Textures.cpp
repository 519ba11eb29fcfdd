// Arrays, and texture and surface objects. The two APIs describe these differently, so the driver
// API's functions translate their descriptions into the runtime API's.
#include "runtime-cpu/api/Textures.h"

#include "channel_descriptor.h"
#include "runtime-cpu/api/Reclaim.h"
#include "runtime-cpu/api/entry/Entry.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/memory/Texture.h"

using namespace cucc::runtime;

template <> inline constexpr auto cucc::runtime::kFinder<TextureObject> = TextureObject::get;

namespace {

// Arrays

void createArray3D(Context &context, cudaArray_t &array, const cudaChannelFormatDesc &format,
                   cudaExtent extent, unsigned flags) {
  Capture::forbidUnsafeCall();
  array = Arrays::add(reclaimingMemory(
      context, [&] { return std::make_shared<Array>(context, format, extent, flags); }));
}

void createArray(Context &context, cudaArray_t &array, const cudaChannelFormatDesc &format,
                 size_t width, size_t height, unsigned flags) {
  createArray3D(context, array, format, {width, height, 0}, flags);
}

void createMipmap(Context &context, cudaMipmappedArray_t &mipmap,
                  const cudaChannelFormatDesc &format, cudaExtent extent, unsigned levels,
                  unsigned flags) {
  Capture::forbidUnsafeCall();
  mipmap = Mipmaps::add(reclaimingMemory(
      context, [&] { return std::make_shared<Mipmap>(context, format, extent, levels, flags); }));
}

void getMipmapLevel(Context &, cudaArray_t &array, const Mipmap &mipmap, unsigned level) {
  require(level < mipmap.levels.size(), "the mipmap has no such level");
  array = mipmap.levels[level];
}

void freeArray(Context &, cudaArray_t array) {
  if (!array || Arrays::get(array).isPart)
    return;
  Capture::forbidUnsafeCall();
  synchronizeContext(Arrays::get(array).context);
  Arrays::remove(array);
}

void freeNonNullArray(Context &context, cudaArray_t array) {
  require(array, cudaErrorInvalidResourceHandle, "the array must not be null");
  freeArray(context, array);
}

void freeMipmap(Context &, cudaMipmappedArray_t mipmap) {
  if (!mipmap)
    return;
  Capture::forbidUnsafeCall();
  synchronizeContext(Mipmaps::get(mipmap).context);
  Mipmaps::remove(mipmap);
}

void getArrayInfo(Context &, cudaChannelFormatDesc *format, cudaExtent *extent, unsigned *flags,
                  const Array &array) {
  storeIfWanted(format, array.format);
  storeIfWanted(extent, array.extent);
  storeIfWanted(flags, array.flags);
}

void getArrayFormat(Context &, cudaChannelFormatDesc &format, const Array &array) {
  format = array.format;
}

// Texture and surface objects

void createTexture(Context &context, cudaTextureObject_t &texture, const cudaResourceDesc &resource,
                   const cudaTextureDesc &sampling, const cudaResourceViewDesc *view) {
  Capture::forbidUnsafeCall();
  texture = TextureObject::create(context, resource, &sampling, view);
}

void createSurface(Context &context, cudaSurfaceObject_t &surface,
                   const cudaResourceDesc &resource) {
  Capture::forbidUnsafeCall();
  surface = TextureObject::create(context, resource, nullptr, nullptr);
}

void destroyObject(Context &, TextureObject::Handle object) {
  Capture::forbidUnsafeCall();
  // Programs may destroy a texture right after launching a kernel that uses it, so keep the object
  // alive until the queued work has run.
  if (object)
    keepForQueuedWork(TextureObject::remove(object));
}

void getResource(Context &, cudaResourceDesc &resource, const TextureObject &object) {
  resource = object.resource;
}
void getSampling(Context &, cudaTextureDesc &sampling, const TextureObject &texture) {
  sampling = texture.sampling;
}

void getView(Context &, cudaResourceViewDesc &view, const TextureObject &texture) {
  view = texture.view.value_or(cudaResourceViewDesc{});
}

void getMaxLinearWidth(size_t &width, const cudaChannelFormatDesc &format, int device) {
  checkDevice(device);
  texelBytes(format); // This refuses a format that no texture can have.
  width = cucc::abi::kMaxLinearTextureWidth;
}

// The driver API's descriptions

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

void createDriverArray3D(Context &context, cudaArray_t &array,
                         const CUDA_ARRAY3D_DESCRIPTOR &shape) {
  createArray3D(context, array, toChannels(shape.Format, shape.NumChannels),
                {shape.Width, shape.Height, shape.Depth}, shape.Flags);
}

void createDriverArray(Context &context, cudaArray_t &array, const CUDA_ARRAY_DESCRIPTOR &shape) {
  createArray(context, array, toChannels(shape.Format, shape.NumChannels), shape.Width,
              shape.Height, 0);
}

void createDriverMipmap(Context &context, cudaMipmappedArray_t &mipmap,
                        const CUDA_ARRAY3D_DESCRIPTOR &shape, unsigned levels) {
  createMipmap(context, mipmap, toChannels(shape.Format, shape.NumChannels),
               {shape.Width, shape.Height, shape.Depth}, levels, shape.Flags);
}

void describeArray3D(Context &, CUDA_ARRAY3D_DESCRIPTOR &shape, const Array &array) {
  const auto [width, height, depth] = array.extent;
  shape = {width, height, depth, formatOf(array.format), countOf(array.format), array.flags};
}

void describeArray(Context &, CUDA_ARRAY_DESCRIPTOR &shape, const Array &array) {
  shape = {array.extent.width, array.extent.height, formatOf(array.format), countOf(array.format)};
}

void getDriverMaxLinearWidth(size_t &width, CUarray_format format, unsigned channels, int device) {
  getMaxLinearWidth(width, toChannels(format, channels), device);
}

// The two descriptions of a resource differ only for memory that is not an array.

cudaResourceDesc toRuntime(const CUDA_RESOURCE_DESC &resource) {
  auto result = std::bit_cast<cudaResourceDesc>(resource);
  if (const auto &from = resource.res.linear; resource.resType == CU_RESOURCE_TYPE_LINEAR)
    result.res.linear = {convert<void *>(from.devPtr), toChannels(from.format, from.numChannels),
                         from.sizeInBytes};
  if (const auto &from = resource.res.pitch2D; resource.resType == CU_RESOURCE_TYPE_PITCH2D)
    result.res.pitch2D = {convert<void *>(from.devPtr), toChannels(from.format, from.numChannels),
                          from.width, from.height, from.pitchInBytes};
  return result;
}

void getDriverResource(Context &, CUDA_RESOURCE_DESC &result, const TextureObject &object) {
  const cudaResourceDesc &resource = object.resource;
  result = std::bit_cast<CUDA_RESOURCE_DESC>(resource);
  if (const auto &[start, format, bytes] = resource.res.linear;
      resource.resType == cudaResourceTypeLinear)
    result.res.linear = {convert<CUdeviceptr>(start), formatOf(format), countOf(format), bytes};
  if (const auto &[start, format, width, height, pitch] = resource.res.pitch2D;
      resource.resType == cudaResourceTypePitch2D)
    result.res.pitch2D = {
        convert<CUdeviceptr>(start), formatOf(format), countOf(format), width, height, pitch};
}

constexpr std::pair<unsigned, int cudaTextureDesc::*> kSamplingFlags[] = {
    {CU_TRSF_NORMALIZED_COORDINATES, &cudaTextureDesc::normalizedCoords},
    {CU_TRSF_SRGB, &cudaTextureDesc::sRGB},
    {CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION, &cudaTextureDesc::disableTrilinearOptimization},
    {CU_TRSF_SEAMLESS_CUBEMAP, &cudaTextureDesc::seamlessCubemap}};

/// Copies the fields that cudaTextureDesc and CUDA_TEXTURE_DESC have in common.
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

void getDriverSampling(Context &, CUDA_TEXTURE_DESC &result, const TextureObject &texture) {
  result = withCommonFields<CUDA_TEXTURE_DESC>(texture.sampling);
  result.flags = texture.sampling.readMode == cudaReadModeElementType ? CU_TRSF_READ_AS_INTEGER : 0;
  for (const auto &[flag, field] : kSamplingFlags)
    result.flags |= texture.sampling.*field ? flag : 0;
}

} // namespace

namespace cucc::runtime {

cudaChannelFormatDesc toChannels(CUarray_format name, unsigned channels) {
  const Format *format = std::ranges::find(kFormats, name, &Format::name);
  require(format != std::end(kFormats), cudaErrorNotSupported,
          "only integer and floating-point formats are supported");
  requireBetween(channels, 1, 4, "number of channels");
  return channelFormat(channels, format->bits, format->kind);
}

CUarray_format formatOf(cudaChannelFormatDesc channels) {
  const auto matches = [&](const Format &format) {
    return format.kind == channels.f && format.bits == channels.x;
  };
  return std::ranges::find_if(kFormats, matches)->name;
}

unsigned countOf(cudaChannelFormatDesc channels) {
  return (channels.x + channels.y + channels.z + channels.w) / channels.x;
}

void createDriverTexture(Context &context, CUtexObject &texture, const CUDA_RESOURCE_DESC &resource,
                         const CUDA_TEXTURE_DESC &sampling, const cudaResourceViewDesc *view) {
  auto converted = withCommonFields<cudaTextureDesc>(sampling);
  for (const auto &[flag, field] : kSamplingFlags)
    converted.*field = (sampling.flags & flag) != 0;
  converted.readMode = sampling.flags & CU_TRSF_READ_AS_INTEGER ? cudaReadModeElementType
                                                                : cudaReadModeNormalizedFloat;
  Capture::forbidUnsafeCall();
  const auto create = [&] {
    texture = TextureObject::create(context, toRuntime(resource), &converted, view,
                                    /*mayFilterIntegers=*/true);
  };
  try {
    create();
  } catch (const Refusal &refusal) {
    // The driver API normalises by default, but only the formats that can be normalised.
    if (refusal.code != cudaErrorInvalidNormSetting)
      throw;
    converted.readMode = cudaReadModeElementType;
    create();
  }
}

void createDriverSurface(Context &context, CUsurfObject &surface,
                         const CUDA_RESOURCE_DESC &resource) {
  // The two APIs describe an array alike, and any other resource is refused whatever its format.
  createSurface(context, surface, std::bit_cast<cudaResourceDesc>(resource));
}

} // namespace cucc::runtime

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

CUCC_RUNTIME(cudaMalloc3DArray, createArray3D)
CUCC_RUNTIME(cudaMallocArray, createArray)
CUCC_RUNTIME(cudaMallocMipmappedArray, createMipmap)
CUCC_SHARED(cudaGetMipmappedArrayLevel, cuMipmappedArrayGetLevel, 5000, getMipmapLevel)
CUCC_RUNTIME(cudaFreeArray, freeArray)
CUCC_DRIVER(cuArrayDestroy, 2000, freeNonNullArray)
CUCC_SHARED(cudaFreeMipmappedArray, cuMipmappedArrayDestroy, 5000, freeMipmap)
CUCC_RUNTIME(cudaArrayGetInfo, getArrayInfo)
CUCC_RUNTIME(cudaGetChannelDesc, getArrayFormat)

CUCC_RUNTIME(cudaCreateTextureObject, createTexture)
CUCC_RUNTIME(cudaCreateSurfaceObject, createSurface)
CUCC_SHARED(cudaDestroyTextureObject, cuTexObjectDestroy, 5000, destroyObject)
CUCC_SHARED(cudaDestroySurfaceObject, cuSurfObjectDestroy, 5000, destroyObject)
CUCC_RUNTIME(cudaGetTextureObjectResourceDesc, getResource)
CUCC_RUNTIME(cudaGetSurfaceObjectResourceDesc, getResource)
CUCC_RUNTIME(cudaGetTextureObjectTextureDesc, getSampling)
CUCC_SHARED(cudaGetTextureObjectResourceViewDesc, cuTexObjectGetResourceViewDesc, 5000, getView)
CUCC_RUNTIME(cudaDeviceGetTexture1DLinearMaxWidth, getMaxLinearWidth)

CUCC_DRIVER(cuArray3DCreate, 3020, createDriverArray3D)
CUCC_DRIVER(cuArrayCreate, 3020, createDriverArray)
CUCC_DRIVER(cuMipmappedArrayCreate, 5000, createDriverMipmap)
CUCC_DRIVER(cuArray3DGetDescriptor, 3020, describeArray3D)
CUCC_DRIVER(cuArrayGetDescriptor, 3020, describeArray)
CUCC_DRIVER(cuDeviceGetTexture1DLinearMaxWidth, 11010, getDriverMaxLinearWidth)
CUCC_DRIVER(cuTexObjectCreate, 5000, createDriverTexture)
CUCC_DRIVER(cuSurfObjectCreate, 5000, createDriverSurface)
CUCC_DRIVER(cuTexObjectGetResourceDesc, 5000, getDriverResource)
CUCC_DRIVER(cuSurfObjectGetResourceDesc, 5000, getDriverResource)
CUCC_DRIVER(cuTexObjectGetTextureDesc, 5000, getDriverSampling)
