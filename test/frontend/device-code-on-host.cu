// The host side instantiates the templates that a __device__ function uses if it runs that function,
// and only then.
// RUN: %cucc --expt-relaxed-constexpr %s -o %t && %t | FileCheck %s
#include <cstdio>

template <int N> __host__ __device__ int plus(int x) { return x + N; }

constexpr __device__ int inner(int x) { return x > 0 ? plus<1>(x) : x; }
constexpr __device__ int outer(int x) { return inner(x); }
template <int N> constexpr __device__ int generic(int x) { return x > 0 ? plus<N>(x) : x; }

__device__ int laterBoth(int x) { return plus<3>(x); }
__host__ __device__ int laterBoth(int x);

template <class T> __host__ __device__ int needsDevice(T x) {
#ifndef __CUDA_ARCH__
  static_assert(sizeof(T) == 0);
#endif
  return x;
}
constexpr __device__ int constantOnHost(int x) { return x > 0 ? needsDevice(x) : 4; }
static_assert(constantOnHost(0) == 4);
__global__ void kernel(int *x) { *x = constantOnHost(*x); }

int main(int one, char **) {
  // CHECK: 2 3 4
  printf("%d %d %d\n", outer(one), generic<2>(one), laterBoth(one));
}
