// host_config.h is included by name.
// RUN: %cucc %s -o %t && %t | diff - %S/include_host_config.expected
#include "four_ints.h"
#include <host_config.h>

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
