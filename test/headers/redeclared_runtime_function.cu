// A file declares cudaDeviceSynchronize and cudaGetLastError itself, as headers that avoid the
// toolkit's do.
// RUN: %cucc %s -o %t && %t | diff - %S/redeclared_runtime_function.expected
#include "four_ints.h"

extern "C" cudaError_t cudaDeviceSynchronize(void);
extern "C" cudaError_t cudaGetLastError(void);
extern "C" cudaError_t cudaFree(void *);

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
