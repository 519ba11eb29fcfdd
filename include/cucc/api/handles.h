// What the runtime API and the driver API pass to each other unchanged.
#ifndef CUCC_API_HANDLES_H
#define CUCC_API_HANDLES_H

#include "qualifiers.h"

#include <stddef.h>

#ifndef CU_UUID_HAS_BEEN_DEFINED
#define CU_UUID_HAS_BEEN_DEFINED
typedef struct CUuuid_st {
  char bytes[16];
} CUuuid;
#endif

/// Code built for a per-thread default stream calls twins of the functions that use that stream.
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define CUCC_PTDS(symbol) __asm__(#symbol "_ptds")
#define CUCC_PTSZ(symbol) __asm__(#symbol "_ptsz")
#else
#define CUCC_PTDS(symbol)
#define CUCC_PTSZ(symbol)
#endif

#endif
