// One asm statement branches to a label in a later one, over a third.
// RUN: %cucc %s -o %t && %t | diff - %S/ptx_branch_to_label_in_later_statement.expected
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  int x = t;
  asm volatile("{ .reg .pred skip; setp.lt.s32 skip, %0, 2; @skip bra DONE;" ::"r"(t));
  asm volatile("add.s32 %0, %0, 10;" : "+r"(x));
  asm volatile("DONE: }");
  o[t] = x;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
