// An extern __constant__ and an extern __device__ variable have no definition, without -rdc.
// RUN: %cucc %s -o %t 2>&1 | FileCheck %s
// CHECK: warning: the extern variable 'base' is treated as this file's own
// RUN: %t | diff - %S/extern_device_variable_without_rdc.expected
#include "four_ints.h"

extern __constant__ int base;
extern __device__ int step;

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = base + step * t;
}

int main() {
  FourInts out;
  int five = 5, one = 1;
  cudaMemcpyToSymbol(base, &five, 4);
  cudaMemcpyToSymbol(step, &one, 4);
  k<<<1, 4>>>(out.d);
  out.print();
}
