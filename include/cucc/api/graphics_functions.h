// The runtime API's functions for what it shares with OpenGL. They need none of OpenGL's headers.
#ifndef CUCC_API_GRAPHICS_FUNCTIONS_H
#define CUCC_API_GRAPHICS_FUNCTIONS_H

#include "execution_types.h"
#include "memory_types.h"

CUCC_BEGIN_C

cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *resource, unsigned buffer,
                                         unsigned flags);
cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *resource, unsigned texture,
                                        unsigned target, unsigned flags);
cudaError_t cudaGraphicsUnregisterResource(cudaGraphicsResource_t resource);
cudaError_t cudaGraphicsResourceSetMapFlags(cudaGraphicsResource_t resource, unsigned flags);
cudaError_t cudaGraphicsMapResources(int count, cudaGraphicsResource_t *resources,
                                     cudaStream_t stream CUCC_DEFAULT(nullptr));
cudaError_t cudaGraphicsUnmapResources(int count, cudaGraphicsResource_t *resources,
                                       cudaStream_t stream CUCC_DEFAULT(nullptr));
cudaError_t cudaGraphicsResourceGetMappedPointer(void **pointer, size_t *bytes,
                                                 cudaGraphicsResource_t resource);
cudaError_t cudaGraphicsSubResourceGetMappedArray(cudaArray_t *array,
                                                  cudaGraphicsResource_t resource, unsigned layer,
                                                  unsigned level);
cudaError_t cudaGLSetGLDevice(int device);

CUCC_END_C

#endif
