// __CUDA_ARCH_HAS_FEATURE__ and __CUDA_HAS_ARCH_SPECIFIC guard newer code.
// RUN: %cucc %s -o %t && %t | diff - %S/arch_feature_macro.expected
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
#if defined(__CUDA_ARCH__) && __CUDA_ARCH_HAS_FEATURE__(SM90_ALL)
  o[t] = -1;
#else
  o[t] = t;
#endif
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
