// OpenGL's buffers and textures as the driver API's memory and arrays.
#ifndef CUCC_CUDA_GL_H
#define CUCC_CUDA_GL_H

#include "cuda.h"

#include <GL/gl.h>

#endif
