// A lambda in a kernel has a parameter named like its explicit capture.
// RUN: %cucc %s -o %t && %t | diff - %S/lambda_parameter_shadows_capture.expected
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = [t](int t) { return t; }(1);
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
