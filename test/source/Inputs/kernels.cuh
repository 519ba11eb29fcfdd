// Kernels and launches in a header, in macros and in templates.
#pragma once

#define SQUARE(x) ((x) * (x))

#ifdef __CUDA_ARCH__
#define SIDE 1
#define ON_HOST(statement)
#else
#define SIDE 0
#define ON_HOST(statement) statement
#endif

#define DEFINE_KERNEL(name, op)                                                                    \
  static __global__ void name(int *out, int operand) {                                             \
    __shared__ int cell;                                                                           \
    cell = 100 + SIDE;                                                                             \
    *out = cell op operand;                                                                        \
  }

#define LAUNCH_ONE(...) __VA_ARGS__<<<1, 1>>>

template <class F, class... Arguments>
__global__ void store(int *out, F f, Arguments... arguments) {
  *out = f(arguments...);
}
