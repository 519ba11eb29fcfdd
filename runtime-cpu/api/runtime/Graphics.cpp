// Sharing with OpenGL.
#include "runtime-cpu/api/Entry.h"

#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/interop/OpenGl.h"
#include "runtime-cpu/stream/Stream.h"

#include <numeric>

using namespace cucc::runtime;

template <class Resource, class... Arguments>
static cudaError_t registerObject(cudaGraphicsResource_t *handle, unsigned flags,
                                  Arguments... arguments) {
  return entry([&](Context &context) {
    require(handle && flags < 2 * cudaGraphicsRegisterFlagsTextureGather);
    const auto resource = std::make_shared<Resource>(context, arguments...);
    resource->isReadOnly = flags & cudaGraphicsRegisterFlagsReadOnly;
    *handle = GlResources::add(resource);
  });
}

static cudaError_t setMapped(int count, cudaGraphicsResource_t *handles, cudaStream_t stream,
                             bool mapped) {
  return entry([&] {
    require(count > 0);
    for (cudaGraphicsResource_t handle : spanOf(handles, count))
      require(GlResources::get(handle).isMapped != mapped,
              mapped ? cudaErrorAlreadyMapped : cudaErrorNotMapped);
    Stream::resolve(stream).synchronize();
    for (cudaGraphicsResource_t handle : spanOf(handles, count))
      GlResources::get(handle).setMapped(mapped);
  });
}

template <class Resource> static Resource &requireMapped(cudaGraphicsResource_t handle) {
  require(GlResources::get(handle).isMapped, cudaErrorNotMapped);
  auto *resource = dynamic_cast<Resource *>(&GlResources::get(handle));
  require(resource, std::is_same_v<Resource, GlBuffer> ? cudaErrorNotMappedAsPointer
                                                       : cudaErrorNotMappedAsArray);
  return *resource;
}

cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *resource, unsigned buffer,
                                         unsigned flags) {
  return registerObject<GlBuffer>(resource, flags, buffer);
}

cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *resource, unsigned texture,
                                        unsigned target, unsigned flags) {
  return registerObject<GlImage>(resource, flags, texture, target);
}

cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t resource) {
  return entry([&](Context &) {
    synchronizeContext(GlResources::get(resource).context);
    GlResources::remove(resource);
  });
}

cudaError_t cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t handle, unsigned flags) {
  return entry([&](Context &) {
    GlResource &resource = GlResources::get(handle);
    require(flags <= cudaGraphicsMapFlagsWriteDiscard);
    require(!resource.isMapped, cudaErrorAlreadyMapped);
    resource.isReadOnly = flags == cudaGraphicsMapFlagsReadOnly;
  });
}

cudaError_t cudaGraphicsMapResources(int count, cudaGraphicsResource_t *resources,
                                     cudaStream_t stream) {
  return setMapped(count, resources, stream, true);
}

cudaError_t cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t *resources,
                                       cudaStream_t stream) {
  return setMapped(count, resources, stream, false);
}

cudaError_t cudaGraphicsResourceGetMappedPointer(void **pointer, size_t *bytes,
                                                 cudaGraphicsResource_t handle) {
  return entry([&](Context &) {
    const auto &resource = requireMapped<GlBuffer>(handle);
    storeIfWanted(pointer, resource.memory);
    storeIfWanted(bytes, resource.bytes);
  });
}

cudaError_t cudaGraphicsSubResourceGetMappedArray(cudaArray_t *array, cudaGraphicsResource_t handle,
                                                  unsigned layer, unsigned level) {
  return entry(
      [&](Context &) { deref(array) = requireMapped<GlImage>(handle).arrayAt(layer, level); });
}

cudaError_t cudaGraphicsResourceGetMappedMipmappedArray(cudaMipmappedArray_t *mipmap,
                                                        cudaGraphicsResource_t handle) {
  return entry([&](Context &) { deref(mipmap) = requireMapped<GlImage>(handle).mipmap; });
}

// Any device can serve any OpenGL context.
cudaError_t cudaGLGetDevices(unsigned *count, int *devices, unsigned capacity,
                             cudaGLDeviceList which) {
  return entry([&] {
    require(which >= cudaGLDeviceListAll && which <= cudaGLDeviceListNextFrame);
    requireGlContext();
    deref(count) = deviceCount();
    const std::span listed = spanOf(devices, std::min(capacity, *count));
    std::iota(listed.begin(), listed.end(), 0);
  });
}

// The older interface

/// Null if the buffer is not registered.
static cudaGraphicsResource_t &resourceOf(unsigned buffer) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  using ByName = std::map<std::pair<const Context *, unsigned>, cudaGraphicsResource_t>;
  return immortal<ByName>()[{Caller::self().current, buffer}];
}

CUCC_EXPORT_AS(cudaGLSetGLDevice, cudaSetDevice)

cudaError_t cudaGLRegisterBufferObject(unsigned buffer) {
  cudaGraphicsResource_t resource;
  const cudaError_t error = cudaGraphicsGLRegisterBuffer(&resource, buffer, 0);
  if (cudaGraphicsResource_t old = error ? nullptr : std::exchange(resourceOf(buffer), resource);
      GlResources::find(old))
    return cudaGraphicsUnregisterResource(old);
  return error;
}

cudaError_t cudaGLUnregisterBufferObject(unsigned buffer) {
  return cudaGraphicsUnregisterResource(resourceOf(buffer));
}

cudaError_t cudaGLSetBufferObjectMapFlags(unsigned buffer, unsigned flags) {
  return cudaGraphicsResourceSetMapFlags(resourceOf(buffer), flags);
}

cudaError_t cudaGLMapBufferObjectAsync(void **pointer, unsigned buffer, cudaStream_t stream) {
  const cudaError_t error =
      pointer ? setMapped(1, &resourceOf(buffer), stream, true) : noteError(cudaErrorInvalidValue);
  return error ? error : cudaGraphicsResourceGetMappedPointer(pointer, nullptr, resourceOf(buffer));
}

cudaError_t cudaGLMapBufferObject(void **pointer, unsigned buffer) {
  return cudaGLMapBufferObjectAsync(pointer, buffer, nullptr);
}

cudaError_t cudaGLUnmapBufferObjectAsync(unsigned buffer, cudaStream_t stream) {
  return setMapped(1, &resourceOf(buffer), stream, false);
}

cudaError_t cudaGLUnmapBufferObject(unsigned buffer) {
  return cudaGLUnmapBufferObjectAsync(buffer, nullptr);
}
