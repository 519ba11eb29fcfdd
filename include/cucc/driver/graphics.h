// The driver API's functions for what it shares with OpenGL. They need none of OpenGL's headers.
#ifndef CUCC_DRIVER_GRAPHICS_H
#define CUCC_DRIVER_GRAPHICS_H

#include "textures.h"

typedef struct CUgraphicsResource_st *CUgraphicsResource;

CUCC_BEGIN_C

CUresult cuGraphicsGLRegisterBuffer(CUgraphicsResource *resource, unsigned buffer, unsigned flags);
CUresult cuGraphicsGLRegisterImage(CUgraphicsResource *resource, unsigned image, unsigned target,
                                   unsigned flags);
CUresult cuGraphicsUnregisterResource(CUgraphicsResource resource);
#define cuGraphicsResourceSetMapFlags cuGraphicsResourceSetMapFlags_v2
CUresult cuGraphicsResourceSetMapFlags(CUgraphicsResource resource, unsigned flags);
CUresult cuGraphicsMapResources(unsigned count, CUgraphicsResource *resources, CUstream stream)
    CUCC_PTSZ(cuGraphicsMapResources);
CUresult cuGraphicsUnmapResources(unsigned count, CUgraphicsResource *resources, CUstream stream)
    CUCC_PTSZ(cuGraphicsUnmapResources);
#define cuGraphicsResourceGetMappedPointer cuGraphicsResourceGetMappedPointer_v2
CUresult cuGraphicsResourceGetMappedPointer(CUdeviceptr *pointer, size_t *bytes,
                                            CUgraphicsResource resource);
CUresult cuGraphicsSubResourceGetMappedArray(CUarray *array, CUgraphicsResource resource,
                                             unsigned layer, unsigned level);
CUresult cuGraphicsResourceGetMappedMipmappedArray(CUmipmappedArray *mipmap,
                                                   CUgraphicsResource resource);
#define cuGLGetDevices cuGLGetDevices_v2
CUresult cuGLGetDevices(unsigned *count, CUdevice *devices, unsigned capacity,
                        CUGLDeviceList which);

// The older interface, which knows a buffer by OpenGL's name for it

CUresult cuGLInit(void);
#define cuGLCtxCreate cuGLCtxCreate_v2
CUresult cuGLCtxCreate(CUcontext *context, unsigned flags, CUdevice device);
CUresult cuGLRegisterBufferObject(unsigned buffer);
CUresult cuGLUnregisterBufferObject(unsigned buffer);
CUresult cuGLSetBufferObjectMapFlags(unsigned buffer, unsigned flags);
#define cuGLMapBufferObject cuGLMapBufferObject_v2
CUresult cuGLMapBufferObject(CUdeviceptr *pointer, size_t *bytes, unsigned buffer)
    CUCC_PTDS(cuGLMapBufferObject_v2);
#define cuGLMapBufferObjectAsync cuGLMapBufferObjectAsync_v2
CUresult cuGLMapBufferObjectAsync(CUdeviceptr *pointer, size_t *bytes, unsigned buffer,
                                  CUstream stream) CUCC_PTSZ(cuGLMapBufferObjectAsync_v2);
CUresult cuGLUnmapBufferObject(unsigned buffer);
CUresult cuGLUnmapBufferObjectAsync(unsigned buffer, CUstream stream);

CUCC_END_C

#endif
