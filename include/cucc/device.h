// The device language that every .cu file sees without an #include. It must come before the C and
// C++ libraries' headers, so that their using-declarations pick up the device overloads.
#ifndef CUCC_DEVICE_H
#define CUCC_DEVICE_H

#include "device/c_library.h"
#include "device/math_library.h"

#include "device/allocation.h"
#include "device/atomics.h"
#include "device/conversions.h"
#include "device/integers.h"
#include "device/memory.h"
#include "device/min_max.h"
#include "device/simd_in_word.h"
#include "device/surfaces.h"
#include "device/textures.h"
#include "device/threads.h"
#include "device/warp.h"
#include "texture_references.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#endif
