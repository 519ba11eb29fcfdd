// NVTX's names for the runtime API's objects.
#ifndef CUCC_NVTX3_NVTOOLSEXTCUDART_H
#define CUCC_NVTX3_NVTOOLSEXTCUDART_H

#include "driver_types.h"
#include "nvToolsExt.h"

CUCC_NVTX_NAMER(nvtxNameCudaDevice, int, kCuccNvtxNameOther)
CUCC_NVTX_NAMER(nvtxNameCudaStream, cudaStream_t, kCuccNvtxNameStream)
CUCC_NVTX_NAMER(nvtxNameCudaEvent, cudaEvent_t, kCuccNvtxNameOther)

#define nvtxNameCudaDevice nvtxNameCudaDeviceA
#define nvtxNameCudaStream nvtxNameCudaStreamA
#define nvtxNameCudaEvent nvtxNameCudaEventA

#endif
