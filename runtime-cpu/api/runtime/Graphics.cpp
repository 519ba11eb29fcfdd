// Sharing with OpenGL.
#include "runtime-cpu/api/Entry.h"

#include "runtime-cpu/core/Stream.h"
#include "runtime-cpu/memory/OpenGl.h"

using namespace cucc::runtime;

static cudaError_t registerObject(cudaGraphicsResource_t *handle, unsigned name,
                                  unsigned textureTarget, unsigned flags) {
  return entry([&](Context &context) {
    require(handle && flags < 2 * cudaGraphicsRegisterFlagsTextureGather);
    const auto resource = std::make_shared<GlResource>(context, name, textureTarget);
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
      mapped ? GlResources::get(handle).map() : GlResources::get(handle).unmap();
  });
}

static const GlResource &requireMapped(cudaGraphicsResource_t handle) {
  require(GlResources::get(handle).isMapped, cudaErrorNotMapped);
  return GlResources::get(handle);
}

cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *resource, unsigned buffer,
                                         unsigned flags) {
  return registerObject(resource, buffer, 0, flags);
}

cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *resource, unsigned texture,
                                        unsigned target, unsigned flags) {
  return target ? registerObject(resource, texture, target, flags)
                : noteError(cudaErrorInvalidValue);
}

cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t resource) {
  return entry([&](Context &) {
    GlResources::get(resource).context.synchronize();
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
    const GlResource &resource = requireMapped(handle);
    require(!resource.array, cudaErrorNotMappedAsPointer);
    storeIfWanted(pointer, resource.memory);
    storeIfWanted(bytes, resource.bytes);
  });
}

cudaError_t cudaGraphicsSubResourceGetMappedArray(cudaArray_t *array, cudaGraphicsResource_t handle,
                                                  unsigned layer, unsigned level) {
  return entry([&](Context &) {
    require(requireMapped(handle).array, cudaErrorNotMappedAsArray);
    require(layer == 0);
    require(level == 0, cudaErrorNotSupported);
    deref(array) = requireMapped(handle).array;
  });
}

CUCC_EXPORT_AS(cudaGLSetGLDevice, cudaSetDevice)
