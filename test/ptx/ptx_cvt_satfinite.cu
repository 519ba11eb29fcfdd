// cvt.rn.satfinite to f16x2, which sm_80 has, clamps to the largest finite value.
// RUN: %cucc %s -o %t && %t | diff - %S/ptx_cvt_satfinite.expected
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  asm("cvt.rn.satfinite.f16x2.f32 %0, %1, %1;" : "=r"(o[t]) : "f"(1e9f));
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
