// The macros that nvcc predefines.
// RUN: %check-case
#include "four_ints.h"

#if !defined(__NVCC__) || __CUDACC_VER_MAJOR__ < 11
#error "needs nvcc 11 or later"
#endif
constexpr int archs[] = {__CUDA_ARCH_LIST__};
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t + (__CUDACC_VER_MINOR__ >= 0);
}

int main() {
  FourInts out;
  printf("host %d\n", archs[0] >= 500);
  k<<<1, 4>>>(out.d);
  out.print();
}
