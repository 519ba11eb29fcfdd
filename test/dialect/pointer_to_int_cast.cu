// A pointer cast to a 32-bit integer in device code.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = (int)(o + t) - (int)o;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
