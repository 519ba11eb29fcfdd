// NV_IF_TARGET is used after including only cuda_fp16.h, which brings it along.
// RUN: %cucc %s -o %t && %t | diff - %S/half_header_brings_nv_target.expected
#include "four_ints.h"
#include <cuda_fp16.h>

__global__ void k(int *o) {
  int t = threadIdx.x;
  NV_IF_ELSE_TARGET(NV_IS_DEVICE, (o[t] = t;), (o[t] = -1;))
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
