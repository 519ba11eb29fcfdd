// cuRAND's device API. All but MTGP32 also works in host code.
#ifndef CURAND_KERNEL_H_
#define CURAND_KERNEL_H_

#include "curand.h"

// Programs rely on the headers that NVIDIA's includes.
#if __has_include(<nv/target>)
#include <nv/target>
#endif

#include "cucc/random/mtgp32.h"
#include "cucc/random/poisson.h"
#include "cucc/random/sobol.h"

#ifndef __CUDACC_RTC__
#include <math.h>
#include <stdlib.h>
#include <string.h>
#elif __has_include(<cuda/std/cstdint>)
#include <cuda/std/climits>
#include <cuda/std/cstdint>
#endif

#define CURAND_2POW32 4294967296.0f
#define CURAND_2POW32_DOUBLE 4294967296.0
#define CURAND_2POW32_INV (1 / CURAND_2POW32)
#define CURAND_2POW32_INV_DOUBLE (1 / CURAND_2POW32_DOUBLE)
#define CURAND_2POW53_INV_DOUBLE (1.0 / (1ull << 53))
#define CURAND_2PI 6.2831855f
#define CURAND_2POW32_INV_2PI (CURAND_2POW32_INV * CURAND_2PI)
#define CURAND_PI_DOUBLE 3.141592653589793
#define CURAND_2PI_DOUBLE (2 * CURAND_PI_DOUBLE)
#define CURAND_2POW53_INV_2PI_DOUBLE (CURAND_2POW53_INV_DOUBLE * CURAND_2PI_DOUBLE)
#define CURAND_SQRT2 (-1.4142135f)
#define CURAND_SQRT2_DOUBLE (-1.4142135623730951)

#endif
