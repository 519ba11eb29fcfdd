// The types and constants of the runtime API, with the values and layouts of CUDA 13.0.
#ifndef CUCC_DRIVER_TYPES_H
#define CUCC_DRIVER_TYPES_H
// The CUDA samples' helper_cuda.h looks for this include guard of NVIDIA's.
#define __DRIVER_TYPES_H__

#include "cucc/api/device_types.h"
#include "cucc/api/execution_types.h"
#include "cucc/api/graph_types.h"
#include "cucc/api/memory_types.h"

#include <limits.h>

#endif
