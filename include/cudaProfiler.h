// The driver API's marks around the part of a run that a profiler should record.
#ifndef cuda_profiler_H
#define cuda_profiler_H

#include "cuda.h"

CUCC_BEGIN_C

CUresult cuProfilerStart(void);
CUresult cuProfilerStop(void);

CUCC_END_C

#endif
