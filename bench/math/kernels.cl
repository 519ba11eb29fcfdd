// The twins of the kernels in timings.cu.
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#include "functions.def"

#define KERNEL(Real, name, expression)                                                             \
  kernel void name(global const Real *xs, global const Real *ys, Real u, global Real *out) {       \
    typedef Real T;                                                                                \
    const Index i = globalId(0);                                                                   \
    const T x = xs[i], y = ys[i];                                                                  \
    out[i] = expression;                                                                           \
  }
#define FLOAT_KERNEL(name, cuda, opencl, low, high) KERNEL(float, float_##name, opencl)
#define DOUBLE_KERNEL(name, cuda, opencl, low, high) KERNEL(double, double_##name, opencl)
IN_BOTH_PRECISIONS(FLOAT_KERNEL)
IN_FLOAT(FLOAT_KERNEL)
IN_BOTH_PRECISIONS(DOUBLE_KERNEL)
