// -mtune=intel, which only GCC has, goes to the host compiler.
// RUN: %cucc %s -Xcompiler -mtune=intel -o %t
// RUN: %t | diff - %S/host_flag_mtune_intel.expected
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
