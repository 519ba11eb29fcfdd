// Sharing buffers and images with OpenGL.
#include "runtime-cpu/api/entry/Entry.h"

#include "runtime-cpu/device/Device.h"
#include "runtime-cpu/interop/OpenGl.h"

#include <numeric>

using namespace cucc::runtime;

template <> inline constexpr auto cucc::runtime::kFinder<GlResource> = GlResources::get;

namespace {

/// `Names` are the arguments that identify the OpenGL object: its name and, for an image, its
/// target.
template <class Resource, class... Names> struct Registration {
  static void add(Context &context, cudaGraphicsResource_t &handle, Names... names,
                  unsigned flags) {
    requireKnownFlags(flags, 2 * cudaGraphicsRegisterFlagsTextureGather - 1);
    const auto resource = std::make_shared<Resource>(context, names...);
    resource->isReadOnly = flags & cudaGraphicsRegisterFlagsReadOnly;
    handle = GlResources::add(resource);
  }
};
constexpr auto registerBuffer = Registration<GlBuffer, unsigned>::add;
constexpr auto registerImage = Registration<GlImage, unsigned, unsigned>::add;

void unregister(Context &, cudaGraphicsResource_t resource) {
  synchronizeContext(GlResources::get(resource).context);
  GlResources::remove(resource);
}

void requireMapped(const GlResource &resource, bool isMapped) {
  if (isMapped)
    require(resource.isMapped, cudaErrorNotMapped, "the resource is not mapped");
  else
    require(!resource.isMapped, cudaErrorAlreadyMapped, "the resource is already mapped");
}

void setMapFlags(Context &, GlResource &resource, unsigned flags) {
  requireBetween(flags, 0, cudaGraphicsMapFlagsWriteDiscard, "flag for mapping");
  requireMapped(resource, false);
  resource.isReadOnly = flags == cudaGraphicsMapFlagsReadOnly;
}

void setMapped(int64_t count, cudaGraphicsResource_t *handles, StreamHandle stream, bool isMapped) {
  require(count > 0 && count <= INT_MAX, "the number of resources must be positive");
  for (cudaGraphicsResource_t handle : spanOf(handles, count))
    requireMapped(GlResources::get(handle), !isMapped);
  Stream::resolve(stream).synchronize();
  for (cudaGraphicsResource_t handle : spanOf(handles, count))
    GlResources::get(handle).setMapped(isMapped);
}

void getMappedPointer(Context &, void **pointer, size_t *bytes, GlResource &resource) {
  requireMapped(resource, true);
  const auto *buffer = dynamic_cast<GlBuffer *>(&resource);
  require(buffer, cudaErrorNotMappedAsPointer, "the resource is an image, not a buffer");
  storeIfWanted(pointer, buffer->memory);
  storeIfWanted(bytes, buffer->bytes);
}

GlImage &mappedImage(GlResource &resource) {
  requireMapped(resource, true);
  auto *image = dynamic_cast<GlImage *>(&resource);
  require(image, cudaErrorNotMappedAsArray, "the resource is a buffer, not an image");
  return *image;
}

void getMappedArray(Context &, cudaArray_t &array, GlResource &resource, unsigned layer,
                    unsigned level) {
  array = mappedImage(resource).arrayAt(layer, level);
}

void getMappedMipmap(Context &, cudaMipmappedArray_t &mipmap, GlResource &resource) {
  mipmap = mappedImage(resource).mipmap;
}

/// Any device can serve any OpenGL context.
void getGlDevices(unsigned &count, int *devices, unsigned capacity, cudaGLDeviceList which) {
  requireBetween(which, cudaGLDeviceListAll, cudaGLDeviceListNextFrame, "list of devices");
  requireGlContext();
  count = deviceCount();
  const std::span listed = spanOf(devices, std::min(capacity, count));
  std::iota(listed.begin(), listed.end(), 0);
}

// The legacy interface, which identifies a buffer by its OpenGL name

/// Returns the slot that holds a buffer's resource handle, which is null until the buffer is
/// registered.
cudaGraphicsResource_t &resourceOf(const Context &context, unsigned buffer) {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  using ByName = std::map<std::pair<const Context *, unsigned>, cudaGraphicsResource_t>;
  return immortal<ByName>()[{&context, buffer}];
}

/// cuGLInit has nothing to do except to require a current context.
void initGl(Context &) {}

void registerByName(Context &context, unsigned buffer) {
  cudaGraphicsResource_t &resource = resourceOf(context, buffer);
  cudaGraphicsResource_t earlier = resource;
  registerBuffer(context, resource, buffer, 0);
  if (GlResources::find(earlier))
    unregister(context, earlier);
}

void unregisterByName(Context &context, unsigned buffer) {
  unregister(context, resourceOf(context, buffer));
}

void setMapFlagsByName(Context &context, unsigned buffer, unsigned flags) {
  setMapFlags(context, GlResources::get(resourceOf(context, buffer)), flags);
}

void mapByNameWithSize(Context &context, void *&pointer, size_t *bytes, unsigned buffer,
                       StreamHandle stream) {
  setMapped(1, &resourceOf(context, buffer), stream, true);
  getMappedPointer(context, &pointer, bytes, GlResources::get(resourceOf(context, buffer)));
}

void mapByName(Context &context, void *&pointer, unsigned buffer, StreamHandle stream) {
  mapByNameWithSize(context, pointer, nullptr, buffer, stream);
}

void unmapByName(Context &context, unsigned buffer, StreamHandle stream) {
  setMapped(1, &resourceOf(context, buffer), stream, false);
}

} // namespace

CUCC_SHARED(cudaGraphicsGLRegisterBuffer, cuGraphicsGLRegisterBuffer, 3000, registerBuffer)
CUCC_SHARED(cudaGraphicsGLRegisterImage, cuGraphicsGLRegisterImage, 3000, registerImage)
CUCC_SHARED(cudaGraphicsUnregisterResource, cuGraphicsUnregisterResource, 3000, unregister)
CUCC_SHARED(cudaGraphicsResourceSetMapFlags, cuGraphicsResourceSetMapFlags, 6050, setMapFlags)
CUCC_UNVERSIONED(cuGraphicsResourceSetMapFlags, 3000)
CUCC_RUNTIME(cudaGraphicsMapResources, setMapped, true)
CUCC_DRIVER_TWINS(cuGraphicsMapResources, ptsz, 3000, setMapped, true)
CUCC_RUNTIME(cudaGraphicsUnmapResources, setMapped, false)
CUCC_DRIVER_TWINS(cuGraphicsUnmapResources, ptsz, 3000, setMapped, false)
CUCC_SHARED(cudaGraphicsResourceGetMappedPointer, cuGraphicsResourceGetMappedPointer, 3020,
            getMappedPointer)
CUCC_SHARED(cudaGraphicsSubResourceGetMappedArray, cuGraphicsSubResourceGetMappedArray, 3000,
            getMappedArray)
CUCC_SHARED(cudaGraphicsResourceGetMappedMipmappedArray, cuGraphicsResourceGetMappedMipmappedArray,
            5000, getMappedMipmap)
CUCC_SHARED(cudaGLGetDevices, cuGLGetDevices, 6050, getGlDevices)
CUCC_UNVERSIONED(cuGLGetDevices, 4010)

CUCC_DRIVER(cuGLInit, 2000, initGl)
CUCC_SHARED(cudaGLRegisterBufferObject, cuGLRegisterBufferObject, 2000, registerByName)
CUCC_SHARED(cudaGLUnregisterBufferObject, cuGLUnregisterBufferObject, 2000, unregisterByName)
CUCC_SHARED(cudaGLSetBufferObjectMapFlags, cuGLSetBufferObjectMapFlags, 2030, setMapFlagsByName)
CUCC_DRIVER_TWINS(cuGLMapBufferObject, ptds, 3020, mapByNameWithSize, nullptr)
CUCC_DRIVER_TWINS(cuGLMapBufferObjectAsync, ptsz, 3020, mapByNameWithSize)
CUCC_RUNTIME(cudaGLMapBufferObject, mapByName, nullptr)
CUCC_RUNTIME(cudaGLMapBufferObjectAsync, mapByName)
CUCC_SHARED(cudaGLUnmapBufferObject, cuGLUnmapBufferObject, 2000, unmapByName, nullptr)
CUCC_SHARED(cudaGLUnmapBufferObjectAsync, cuGLUnmapBufferObjectAsync, 2030, unmapByName)
