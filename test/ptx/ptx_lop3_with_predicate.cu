// lop3 with a predicate result, and a table built from a constant expression.
// RUN: %cucc %s -o %t && %t | diff - %S/ptx_lop3_with_predicate.expected
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  asm("{ .reg .pred p, q; .reg .b32 a; setp.ne.s32 q, 0, 0; lop3.or.b32 a|p, %1, 1, 0, (0xf0 & "
      "0xcc) | 0xaa, q; @p add.s32 a, a, 10; mov.b32 %0, a; }"
      : "=r"(o[t])
      : "r"(t));
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
