// The types of the pointers that cuGetProcAddress returns for OpenGL's interoperation.
#include "cudaGL.h"

#include <cudaTypedefs.h>
