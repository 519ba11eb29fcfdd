// crt/host_defines.h and crt/device_functions.h are included by name.
// RUN: %cucc %s -o %t && %t | diff - %S/include_crt_headers.expected
#include "four_ints.h"
#include <crt/device_functions.h>
#include <crt/host_defines.h>

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
