// %tid is moved as a whole vector.
// RUN: %cucc %s -o %t && %t | diff - %S/ptx_special_register_as_vector.expected
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  asm("{ .reg .u32 y, z, w; mov.v4.u32 {%0, y, z, w}, %%tid; }" : "=r"(o[t]));
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
