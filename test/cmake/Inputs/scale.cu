#include "scale.h"

__device__ int scale(int x) { return kFactor * x; }
