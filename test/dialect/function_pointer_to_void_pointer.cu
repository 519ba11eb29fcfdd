// A function's address converts implicitly to void * in device code.
// RUN: %check-case
// NATIVE-ONLY: The source output keeps this form, which g++ rejects.
#include "four_ints.h"
#include <cstdio>

__device__ int f() { return 0; }

__global__ void k(int *o) {
  int t = threadIdx.x;
  void *p = f;
  o[t] = p != nullptr;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
