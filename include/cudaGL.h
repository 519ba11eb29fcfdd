// OpenGL's buffers and textures as the driver API's memory and arrays.
#ifndef CUDAGL_H
#define CUDAGL_H

#include "cuda.h"

#include <GL/gl.h>

#endif
