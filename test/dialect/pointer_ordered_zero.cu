// An ordered comparison of a pointer with 0 in device code.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = o > 0 ? t + 1 : -1;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
