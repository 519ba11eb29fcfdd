// OpenGL's buffers and textures as CUDA's memory and arrays.
#ifndef CUCC_CUDA_GL_INTEROP_H
#define CUCC_CUDA_GL_INTEROP_H

#include "cuda_runtime_api.h"

#include <GL/gl.h>

#endif
