// What the generators and distributions of cuRAND share. They are compiled for kernels, for host
// code and into libcurand, and reach the math library by its own symbols to get the same bits in
// each.
#ifndef CUCC_RANDOM_BASE_H
#define CUCC_RANDOM_BASE_H

#include "../api/vector_types.h"
#include "../device/base.h"

#define CUCC_RANDOM_MATH(Result, name, ...)                                                        \
  extern "C" CUCC_ON_BOTH Result __cucc_math_##name(__VA_ARGS__) noexcept;
CUCC_RANDOM_MATH(float, expf, float)
CUCC_RANDOM_MATH(double, exp, double)
CUCC_RANDOM_MATH(float, logf, float)
CUCC_RANDOM_MATH(double, lgamma, double)
CUCC_RANDOM_MATH(float, erfcinvf, float)
CUCC_RANDOM_MATH(double, erfcinv, double)
CUCC_RANDOM_MATH(void, box_mullerf, float uniform, float angle, float *x, float *y)
CUCC_RANDOM_MATH(void, box_muller, double uniform, double angle, double *x, double *y)
/// Advances XORWOW's five words by `count` steps, or by as many subsequences.
CUCC_RANDOM_MATH(void, xorwow_jump, uint32_t *words, uint64_t count, uint32_t inSubsequences)
#undef CUCC_RANDOM_MATH

/// The members in which a state keeps the second of two normal numbers, and which call made it.
#define CUCC_SPARE_NORMALS                                                                         \
  int boxmuller_flag, boxmuller_flag_double;                                                       \
  float boxmuller_extra;                                                                           \
  double boxmuller_extra_double

#endif
