// The device language that every .cu file sees without an #include. It must come before the C and
// C++ libraries' headers, so that their using-declarations pick up the device overloads.
#ifndef CUCC_DEVICE_H
#define CUCC_DEVICE_H

// Other headers test the include guards of NVIDIA's headers, to learn what is declared.
#define __COMMON_FUNCTIONS_H__
#define __DEVICE_ATOMIC_FUNCTIONS_H__
#define __DEVICE_DOUBLE_FUNCTIONS_H__
#define __DEVICE_FUNCTIONS_H__
#define __DEVICE_LAUNCH_PARAMETERS_H__
#define __MATH_FUNCTIONS_H__
#define __SM_20_ATOMIC_FUNCTIONS_H__
#define __SM_20_INTRINSICS_H__
#define __SM_30_INTRINSICS_H__
#define __SM_32_ATOMIC_FUNCTIONS_H__
#define __SM_32_INTRINSICS_H__
#define __SM_35_ATOMIC_FUNCTIONS_H__
#define __SM_35_INTRINSICS_H__
#define __SM_60_ATOMIC_FUNCTIONS_H__
#define __SM_61_INTRINSICS_H__
#define __SM_70_RT_H__
#define __SM_80_RT_H__
#define __SM_90_RT_H__
#define __SM_100_RT_H__
#define __SURFACE_INDIRECT_FUNCTIONS_H__
#define __TEXTURE_INDIRECT_FUNCTIONS_H__

#include "device/c_library.h"
#include "device/math_library.h"

#include "device/allocation.h"
#include "device/atomics.h"
#include "device/conversions.h"
#include "device/integers.h"
#include "device/memory.h"
#include "device/min_max.h"
#include "device/rounding_by_mode.h"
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
