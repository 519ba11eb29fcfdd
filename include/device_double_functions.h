// Programs include this, although every .cu file already has what it declares.
#include "cuda_runtime.h"
