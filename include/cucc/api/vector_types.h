// The short vector types, with CUDA's alignments, and dim3.
#ifndef CUCC_VECTOR_TYPES_H
#define CUCC_VECTOR_TYPES_H
// Libraries look for this include guard of NVIDIA's to learn whether the types exist.
#define __VECTOR_TYPES_H__

#include "qualifiers.h"

/// Applies `family(stem, element)` to each family of one to four elements.
#define CUCC_FOR_EACH_VECTOR_FAMILY(family)                                                        \
  family(char, signed char) family(uchar, unsigned char) family(short, short)                      \
      family(ushort, unsigned short) family(int, int) family(uint, unsigned int)                   \
          family(float, float) CUCC_FOR_EACH_WIDE_VECTOR_FAMILY(family)
/// The families whose four elements also come with an explicit alignment, as in double4_32a.
#define CUCC_FOR_EACH_WIDE_VECTOR_FAMILY(family)                                                   \
  family(long, long) family(ulong, unsigned long) family(longlong, long long)                      \
      family(ulonglong, unsigned long long) family(double, double)

#define CUCC_VECTOR(name, alignment, ...)                                                          \
  typedef struct __align__(alignment) name {                                                       \
    __VA_ARGS__;                                                                                   \
  } name;
#define CUCC_VECTORS(stem, T)                                                                      \
  CUCC_VECTOR(stem##1, sizeof(T), T x)                                                             \
  CUCC_VECTOR(stem##2, 2 * sizeof(T), T x, y)                                                      \
  CUCC_VECTOR(stem##3, sizeof(T), T x, y, z)                                                       \
  CUCC_VECTOR(stem##4, sizeof(T) < 4 ? 4 * sizeof(T) : 16, T x, y, z, w)
#define CUCC_WIDE_VECTORS(stem, T)                                                                 \
  CUCC_VECTOR(stem##4_16a, 16, T x, y, z, w)                                                       \
  CUCC_VECTOR(stem##4_32a, 32, T x, y, z, w)

CUCC_FOR_EACH_VECTOR_FAMILY(CUCC_VECTORS)
CUCC_FOR_EACH_WIDE_VECTOR_FAMILY(CUCC_WIDE_VECTORS)

#undef CUCC_VECTOR
#undef CUCC_VECTORS
#undef CUCC_WIDE_VECTORS

typedef struct dim3 {
  unsigned int x, y, z;
#ifdef __cplusplus
  __host__ __device__ constexpr dim3(unsigned int width = 1, unsigned int height = 1,
                                     unsigned int depth = 1)
      : x(width), y(height), z(depth) {}
  __host__ __device__ constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
  __host__ __device__ constexpr operator uint3() const { return uint3{x, y, z}; }
#endif
} dim3;

#endif
