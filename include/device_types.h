// The rounding modes that device functions take.
#include "cucc/api/rounding_modes.h"
