// The declarations that cuRAND's generators and distributions share. That code is compiled for
// kernels, for host code and into libcurand. It calls cucc's math library by its internal symbols,
// so that all three give the same bits.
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
/// Advances XORWOW's five words by `count` steps, or by `count` subsequences if `inSubsequences` is
/// set.
CUCC_RANDOM_MATH(void, xorwow_jump, uint32_t *words, uint64_t count, uint32_t inSubsequences)
#undef CUCC_RANDOM_MATH

/// Declares the members in which a state saves a spare normal number. The Box-Muller transform
/// makes two numbers at a time, and the second is kept for the next call. Each flag holds the tag
/// of the distribution that made the spare, or 0 if there is no spare.
#define CUCC_SPARE_NORMALS                                                                         \
  int boxmuller_flag, boxmuller_flag_double;                                                       \
  float boxmuller_extra;                                                                           \
  double boxmuller_extra_double

#endif
