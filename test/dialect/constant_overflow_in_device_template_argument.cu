// 1 << 31 and a signed overflow where device code needs a constant.
// RUN: %check-case
// NATIVE-ONLY: The source output keeps this form, which g++ rejects.
#include "four_ints.h"
#include <cstdio>

template <int Bits> __device__ unsigned mask() {
  constexpr unsigned m = (1 << Bits) - 1;
  return m;
}

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = mask<31>() == 0x7fffffff;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
