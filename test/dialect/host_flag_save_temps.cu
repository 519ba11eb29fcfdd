// -save-temps goes to the host compiler.
// RUN: %cucc %s -Xcompiler -save-temps=obj -o %t
// RUN: %t | diff - %S/host_flag_save_temps.expected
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
