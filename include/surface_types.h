// How the host describes a surface.
#include "cucc/api/surface_types.h"
#include "driver_types.h"
