// NVTX 3's name for this header.
#include "../nvToolsExtCuda.h"
