// Marks the part of a run that a profiler should record.
#ifndef CUCC_CUDA_PROFILER_API_H
#define CUCC_CUDA_PROFILER_API_H

#include "driver_types.h"

CUCC_BEGIN_C
cudaError_t cudaProfilerStart(void);
cudaError_t cudaProfilerStop(void);
CUCC_END_C

#endif
