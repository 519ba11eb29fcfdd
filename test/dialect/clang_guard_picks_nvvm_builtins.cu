// Code takes __clang__ with __CUDA_ARCH__ to mean Clang's CUDA, and then calls its NVVM builtins.
// RUN: %cucc %s -o %t && %t | diff - %S/clang_guard_picks_nvvm_builtins.expected
#include "four_ints.h"
#include <cstdio>

__device__ int lane() {
#if defined(__clang__) && defined(__CUDA_ARCH__)
  return __nvvm_read_ptx_sreg_laneid();
#else
  return threadIdx.x % 32;
#endif
}

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = lane();
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
