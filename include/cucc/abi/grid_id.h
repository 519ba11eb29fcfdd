// The runtime's function behind PTX's %gridid. Objects hold calls to it.
#ifndef CUCC_GRID_ID_H
#define CUCC_GRID_ID_H

#include "primitives.h"

/// Numbers the launches of the process, from 1.
extern "C" CUCC_PRIMITIVE_ATTRIBUTES uint64_t __cucc_grid_id();

#endif
