// How the host describes a texture.
#include "cucc/api/texture_types.h"
#include "driver_types.h"
