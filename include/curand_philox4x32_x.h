// Programs include this part of cuRAND's device API by name.
#include "curand_kernel.h"
