// CUDA's qualifiers, such as __host__ and __device__.
#include "cucc/api/qualifiers.h"
