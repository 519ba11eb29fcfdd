// The driver API, with the values, layouts and versioned symbols of CUDA 13.0.
#ifndef CUCC_CUDA_H
#define CUCC_CUDA_H
// The CUDA samples' helper_cuda_drvapi.h looks for this include guard of NVIDIA's.
#define __cuda_cuda_h__

#define CUDA_VERSION 13000

#include "cucc/driver/devices.h"
#include "cucc/driver/execution.h"
#include "cucc/driver/graphics.h"
#include "cucc/driver/graphs.h"
#include "cucc/driver/memory.h"
#include "cucc/driver/modules.h"
#include "cucc/driver/references.h"
#include "cucc/driver/textures.h"
#include "cucc/driver/unsupported.h"
#include "cucc/driver/versioned_types.h"

#include <stdlib.h>

#endif
