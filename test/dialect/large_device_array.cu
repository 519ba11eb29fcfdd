// A __device__ array of 1.25 GB, of which a few words are used.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/large_device_array.expected
#include "four_ints.h"

__device__ int big[320 << 20];
__device__ int after;

__global__ void k(int *o) {
  int t = threadIdx.x;
  big[(320 << 20) - 1 - t] = t;
  o[t] = big[(320 << 20) - 1 - t] + after;
}

int main() {
  FourInts out;
  int zero = 0;
  cudaMemcpyToSymbol(after, &zero, 4);
  k<<<1, 4>>>(out.d);
  out.print();
}
