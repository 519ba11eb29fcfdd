// Arrays, and texture and surface objects.
#include "runtime-cpu/api/Entry.h"

#include "runtime-cpu/api/runtime/Reclaim.h"
#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/graph/Capture.h"
#include "runtime-cpu/memory/Array.h"
#include "runtime-cpu/memory/Texture.h"

using namespace cucc::runtime;

cudaChannelFormatDesc cudaCreateChannelDesc(int x, int y, int z, int w,
                                            cudaChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

cudaError_t cudaMallocArray(cudaArray_t *array, const cudaChannelFormatDesc *format, size_t width,
                            size_t height, unsigned flags) {
  return cudaMalloc3DArray(array, format, {width, height, 0}, flags);
}

cudaError_t cudaMalloc3DArray(cudaArray_t *array, const cudaChannelFormatDesc *format,
                              cudaExtent extent, unsigned flags) {
  return entry([&](Context &context) {
    Capture::forbidUnsafeCall();
    require(array);
    *array = Arrays::add(reclaimingMemory(
        context, [&] { return std::make_shared<Array>(context, deref(format), extent, flags); }));
  });
}

cudaError_t cudaMallocMipmappedArray(cudaMipmappedArray_t *mipmap,
                                     const cudaChannelFormatDesc *format, cudaExtent extent,
                                     unsigned levels, unsigned flags) {
  return entry([&](Context &context) {
    Capture::forbidUnsafeCall();
    require(mipmap);
    *mipmap = Mipmaps::add(reclaimingMemory(context, [&] {
      return std::make_shared<Mipmap>(context, deref(format), extent, levels, flags);
    }));
  });
}

cudaError_t cudaGetMipmappedArrayLevel(cudaArray_t *array, cudaMipmappedArray_const_t mipmap,
                                       unsigned level) {
  return entry([&](Context &) {
    const std::vector<cudaArray_t> &levels =
        Mipmaps::get(const_cast<cudaMipmappedArray_t>(mipmap)).levels;
    require(level < levels.size());
    deref(array) = levels[level];
  });
}

cudaError_t cudaFreeArray(cudaArray_t array) {
  return entry([&](Context &) {
    if (!array || Arrays::get(array).isPart)
      return;
    Capture::forbidUnsafeCall();
    synchronizeContext(Arrays::get(array).context);
    Arrays::remove(array);
  });
}

cudaError_t cudaFreeMipmappedArray(cudaMipmappedArray_t mipmap) {
  return entry([&](Context &) {
    if (!mipmap)
      return;
    Capture::forbidUnsafeCall();
    synchronizeContext(Mipmaps::get(mipmap).context);
    Mipmaps::remove(mipmap);
  });
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc *format, cudaExtent *extent, unsigned *flags,
                             cudaArray_t handle) {
  return entry([&](Context &) {
    const Array &array = Arrays::get(handle);
    storeIfWanted(format, array.format);
    storeIfWanted(extent, array.extent);
    storeIfWanted(flags, array.flags);
  });
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc *format, cudaArray_const_t array) {
  return entry(
      [&](Context &) { deref(format) = Arrays::get(const_cast<cudaArray_t>(array)).format; });
}

cudaError_t cudaCreateTextureObject(cudaTextureObject_t *texture, const cudaResourceDesc *resource,
                                    const cudaTextureDesc *sampling,
                                    const cudaResourceViewDesc *view) {
  return entry([&](Context &context) {
    Capture::forbidUnsafeCall();
    require(texture && sampling);
    *texture = TextureObject::create(context, deref(resource), sampling, view);
  });
}

cudaError_t cudaCreateSurfaceObject(cudaSurfaceObject_t *surface,
                                    const cudaResourceDesc *resource) {
  return entry([&](Context &context) {
    Capture::forbidUnsafeCall();
    require(surface);
    *surface = TextureObject::create(context, deref(resource), nullptr, nullptr);
  });
}

cudaError_t cudaDestroyTextureObject(cudaTextureObject_t texture) {
  return entry([&](Context &) {
    Capture::forbidUnsafeCall();
    // Programs destroy a texture as soon as they have launched its kernel.
    if (texture)
      keepForQueuedWork(TextureObject::remove(texture));
  });
}

cudaError_t cudaGetTextureObjectResourceDesc(cudaResourceDesc *resource,
                                             cudaTextureObject_t texture) {
  return entry([&](Context &) { deref(resource) = TextureObject::get(texture).resource; });
}

cudaError_t cudaGetTextureObjectTextureDesc(cudaTextureDesc *sampling,
                                            cudaTextureObject_t texture) {
  return entry([&](Context &) { deref(sampling) = TextureObject::get(texture).sampling; });
}

cudaError_t cudaGetTextureObjectResourceViewDesc(cudaResourceViewDesc *view,
                                                 cudaTextureObject_t texture) {
  return entry([&](Context &) {
    const std::optional<cudaResourceViewDesc> &given = TextureObject::get(texture).view;
    require(given.has_value());
    deref(view) = *given;
  });
}

cudaError_t cudaDeviceGetTexture1DLinearMaxWidth(size_t *width, const cudaChannelFormatDesc *format,
                                                 int device) {
  return entry([&] {
    checkDevice(device);
    texelBytes(deref(format));
    deref(width) = cucc::abi::kMaxLinearTextureWidth;
  });
}

CUCC_EXPORT_AS(cudaDestroySurfaceObject, cudaDestroyTextureObject)
CUCC_EXPORT_AS(cudaGetSurfaceObjectResourceDesc, cudaGetTextureObjectResourceDesc)
