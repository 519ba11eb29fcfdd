// The driver API's marks around the part of a run that a profiler should record.
#ifndef CUCC_CUDA_PROFILER_H
#define CUCC_CUDA_PROFILER_H

#include "cuda.h"

CUCC_BEGIN_C

CUresult cuProfilerStart(void);
CUresult cuProfilerStop(void);

CUCC_END_C

#endif
