// In device-only code a member is declared with its class's name before it.
// RUN: %cucc %s -o %t && %t | diff - %S/member_declared_with_own_class_name.expected
#include "four_ints.h"

#ifdef __CUDA_ARCH__
struct S {
  __device__ int S::next(int x) { return x + 1; }
};
#endif

__global__ void k(int *o) {
  int t = threadIdx.x;
#ifdef __CUDA_ARCH__
  o[t] = S().next(t);
#endif
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
