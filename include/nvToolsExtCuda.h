// NVTX's names for the driver API's objects.
#ifndef CUCC_NVTX3_NVTOOLSEXTCUDA_H
#define CUCC_NVTX3_NVTOOLSEXTCUDA_H

#include "cuda.h"
#include "nvToolsExt.h"

CUCC_NVTX_NAMER(nvtxNameCuDevice, CUdevice, kCuccNvtxNameOther)
CUCC_NVTX_NAMER(nvtxNameCuContext, CUcontext, kCuccNvtxNameOther)
CUCC_NVTX_NAMER(nvtxNameCuStream, CUstream, kCuccNvtxNameStream)
CUCC_NVTX_NAMER(nvtxNameCuEvent, CUevent, kCuccNvtxNameOther)

#define nvtxNameCuDevice nvtxNameCuDeviceA
#define nvtxNameCuContext nvtxNameCuContextA
#define nvtxNameCuStream nvtxNameCuStreamA
#define nvtxNameCuEvent nvtxNameCuEventA

#endif
