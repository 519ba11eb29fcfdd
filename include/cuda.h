// The driver API, with the values and layouts of CUDA 13.0.
#ifndef CUCC_CUDA_H
#define CUCC_CUDA_H

#define CUDA_VERSION 13000

#include "cucc/api/handles.h"

#include <stdint.h>
#include <stdlib.h>

typedef enum cudaError_enum {
#define CUCC_RUNTIME_ERROR(name, code, text)
#define CUCC_DRIVER_ERROR(name, code) name = (code),
#include "cucc/api/errors.def"
} CUresult;

#endif
