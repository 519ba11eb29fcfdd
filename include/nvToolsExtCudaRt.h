// Where NVTX was before CUDA 12.9.
#include "nvtx3/nvToolsExtCudaRt.h"
