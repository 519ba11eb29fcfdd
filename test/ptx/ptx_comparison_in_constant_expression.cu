// A PTX constant expression holds a comparison and a conditional, fed by an "n" operand.
// RUN: %cucc %s -o %t && %t | diff - %S/ptx_comparison_in_constant_expression.expected
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  asm("add.s32 %0, %1, (%2 > 2 ? 8 : 0);" : "=r"(o[t]) : "r"(t), "n"(3));
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
