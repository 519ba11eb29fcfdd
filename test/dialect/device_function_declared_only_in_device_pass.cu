// A helper exists only under __CUDA_ARCH__, yet a kernel template calls it unguarded.
// RUN: %check-case
// NO-SOURCE: undeclared identifier 'next'
#include "four_ints.h"
#include <cstdio>

#ifdef __CUDA_ARCH__
__device__ int next(int x) { return x + 1; }
#endif
template <class T> __global__ void k(T *o) { o[threadIdx.x] = next(T(threadIdx.x)); }

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
