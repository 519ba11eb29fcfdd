// A default argument names its own parameter, in a device-only template that is never instantiated.
// RUN: %cucc %s -o %t && %t | diff - %S/default_argument_names_own_parameter.expected
#include "four_ints.h"

#ifdef __CUDA_ARCH__
template <int Bits> struct Limbs {
  static const int count = Bits / 32;
  static __device__ int top(int count = count) { return count - 1; }
};
#endif

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
