// The built-in variables. Every .cu file has them already. A host compiler gets declarations, so
// that it can read a header with device code in it.
#ifndef __DEVICE_LAUNCH_PARAMETERS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__

#include "cuda_runtime.h"

CUCC_BEGIN_C
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;
CUCC_END_C

#endif
