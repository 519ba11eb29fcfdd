// The short vector types, and dim3.
#include "cucc/api/vector_types.h"
