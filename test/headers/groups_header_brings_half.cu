// half is used after including only cooperative_groups.h, which brings cuda_fp16.h along.
// RUN: %cucc %s -o %t && %t | diff - %S/groups_header_brings_half.expected
#include "four_ints.h"
#include <cooperative_groups.h>

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = half(t);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
