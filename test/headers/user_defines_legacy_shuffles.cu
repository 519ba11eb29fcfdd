// For sm_70 and later, where the toolkit drops them, a program defines __shfl_down
// itself.
// RUN: %check-case
#include "four_ints.h"

#if __CUDA_ARCH__ >= 700
__device__ inline int __shfl_down(int v, unsigned delta, int width = 32) {
  return __shfl_down_sync(15, v, delta, width);
}
#endif

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = __shfl_down(t, 1, 4) + 15;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
