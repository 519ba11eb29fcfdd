// A constexpr float in device code is 1.f / 0.f.
// RUN: %check-case
// NATIVE-ONLY: The source output keeps this form, which g++ rejects.
#include "four_ints.h"
#include <cstdio>

__global__ void k(int *o) {
  int t = threadIdx.x;
  constexpr float inf = 1.f / 0.f;
  o[t] = isinf(inf);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
