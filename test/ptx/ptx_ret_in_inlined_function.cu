// ret in inline PTX inside a kernel ends the thread.
// RUN: %cucc %s -o %t && %t | diff - %S/ptx_ret_in_inlined_function.expected
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  if (t % 2)
    asm volatile("ret;");
  o[t] = 1;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
