// Sharing with OpenGL.
#include "runtime-cpu/api/driver/Forward.h"

using namespace cucc::runtime;

namespace {

void requireContext() { Caller::self().usableContext(); }

void mapBufferInStream(void **pointer, size_t *bytes, unsigned buffer, CUstream stream) {
  check(cudaGLMapBufferObjectAsync(pointer, buffer, stream));
  check(cuMemGetAddressRange(nullptr, bytes, std::bit_cast<CUdeviceptr>(*pointer)));
}

void mapBuffer(void **pointer, size_t *bytes, unsigned buffer) {
  mapBufferInStream(pointer, bytes, buffer, nullptr);
}

} // namespace

CUCC_DRIVER(cuGraphicsGLRegisterBuffer, 3000, cudaGraphicsGLRegisterBuffer)
CUCC_DRIVER(cuGraphicsGLRegisterImage, 3000, cudaGraphicsGLRegisterImage)
CUCC_DRIVER(cuGraphicsUnregisterResource, 3000, cudaGraphicsUnregisterResource)
CUCC_DRIVER(cuGraphicsResourceSetMapFlags, 6050, cudaGraphicsResourceSetMapFlags)
CUCC_DRIVER_TWINS(cuGraphicsMapResources, ptsz, 3000, cudaGraphicsMapResources)
CUCC_DRIVER_TWINS(cuGraphicsUnmapResources, ptsz, 3000, cudaGraphicsUnmapResources)
CUCC_DRIVER(cuGraphicsResourceGetMappedPointer, 3020, cudaGraphicsResourceGetMappedPointer)
CUCC_DRIVER(cuGraphicsSubResourceGetMappedArray, 3000, cudaGraphicsSubResourceGetMappedArray)
CUCC_DRIVER(cuGraphicsResourceGetMappedMipmappedArray, 5000,
            cudaGraphicsResourceGetMappedMipmappedArray)
CUCC_DRIVER(cuGLGetDevices, 6050, cudaGLGetDevices)

CUCC_DRIVER(cuGLInit, 2000, requireContext)
CUCC_DRIVER(cuGLRegisterBufferObject, 2000, cudaGLRegisterBufferObject)
CUCC_DRIVER(cuGLUnregisterBufferObject, 2000, cudaGLUnregisterBufferObject)
CUCC_DRIVER(cuGLSetBufferObjectMapFlags, 2030, cudaGLSetBufferObjectMapFlags)
CUCC_DRIVER_TWINS(cuGLMapBufferObject, ptds, 3020, mapBuffer)
CUCC_DRIVER_TWINS(cuGLMapBufferObjectAsync, ptsz, 3020, mapBufferInStream)
CUCC_DRIVER(cuGLUnmapBufferObject, 2000, cudaGLUnmapBufferObject)
CUCC_DRIVER(cuGLUnmapBufferObjectAsync, 2030, cudaGLUnmapBufferObjectAsync)
