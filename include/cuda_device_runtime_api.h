// The functions that kernels may call are declared with the others.
#include "cuda_runtime.h"
