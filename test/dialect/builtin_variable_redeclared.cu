// A header redeclares threadIdx and __syncthreads for the sake of an editor.
// RUN: %cucc %s -o %t
// RUN: %t | diff - %S/builtin_variable_redeclared.expected
#include "four_ints.h"

extern "C" {
extern const uint3 threadIdx;
extern __device__ void __syncthreads(void);
}

__global__ void k(int *o) {
  int t = threadIdx.x;
  __syncthreads();
  o[t] = t;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
