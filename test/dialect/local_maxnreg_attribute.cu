// __local_maxnreg__ on a device function.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/local_maxnreg_attribute.expected
#include "four_ints.h"

__device__ __noinline__ __local_maxnreg__(64) int next(int x) { return x + 1; }

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = next(t);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
