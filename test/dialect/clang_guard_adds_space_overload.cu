// Under __clang__ a header adds a __device__ overload of a __host__ member; nvcc with g++ never
// sees it.
// RUN: %cucc %s -o %t && %t | diff - %S/clang_guard_adds_space_overload.expected
#include "four_ints.h"
#include <cstdio>

struct Pool {
  static __host__ int capacity() { return 4; }
#ifdef __clang__
  static __device__ int capacity() { return 0; }
#endif
};

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t;
}

int main() {
  FourInts out;
  k<<<1, Pool::capacity()>>>(out.d);
  out.print();
}
