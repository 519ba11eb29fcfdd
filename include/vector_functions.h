// make_int2 and the other constructors of the short vector types.
#ifndef __VECTOR_FUNCTIONS_H__
#define __VECTOR_FUNCTIONS_H__

#include "cuda_runtime_api.h"

#define CUCC_MAKE_VECTOR(name, parameters, ...)                                                    \
  static __inline__ __host__ __device__ name make_##name parameters {                              \
    name made = {__VA_ARGS__};                                                                     \
    return made;                                                                                   \
  }
#define CUCC_MAKE_VECTORS(stem, T)                                                                 \
  CUCC_MAKE_VECTOR(stem##1, (T x), x)                                                              \
  CUCC_MAKE_VECTOR(stem##2, (T x, T y), x, y)                                                      \
  CUCC_MAKE_VECTOR(stem##3, (T x, T y, T z), x, y, z)                                              \
  CUCC_MAKE_VECTOR(stem##4, (T x, T y, T z, T w), x, y, z, w)
#define CUCC_MAKE_WIDE_VECTORS(stem, T)                                                            \
  CUCC_MAKE_VECTOR(stem##4_16a, (T x, T y, T z, T w), x, y, z, w)                                  \
  CUCC_MAKE_VECTOR(stem##4_32a, (T x, T y, T z, T w), x, y, z, w)

CUCC_FOR_EACH_VECTOR_FAMILY(CUCC_MAKE_VECTORS)
CUCC_FOR_EACH_WIDE_VECTOR_FAMILY(CUCC_MAKE_WIDE_VECTORS)

#undef CUCC_MAKE_VECTOR
#undef CUCC_MAKE_VECTORS
#undef CUCC_MAKE_WIDE_VECTORS

#endif
