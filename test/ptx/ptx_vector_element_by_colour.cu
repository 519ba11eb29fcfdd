// The elements of a .v4 register are named .r, .g, .b and .a.
// RUN: %cucc %s -o %t && %t | diff - %S/ptx_vector_element_by_colour.expected
#include "four_ints.h"

__device__ int4 data = {0, 1, 2, 3};

__global__ void k(int *o) {
  int t = threadIdx.x;
  asm("{ .reg .v4 .s32 v; ld.v4.s32 v, [%1]; add.s32 %0, v.g, v.a; }" : "=r"(o[t]) : "l"(&data));
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
