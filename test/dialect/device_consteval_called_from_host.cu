// Host code calls a __device__ consteval function.
// RUN: %cucc -std=c++20 %s -o %t
// RUN: %t | diff - %S/device_consteval_called_from_host.expected
#include "four_ints.h"

__device__ consteval int four() { return 4; }

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t;
}

int main() {
  FourInts out;
  k<<<1, four()>>>(out.d);
  out.print();
}
