// With -O2, __OPTIMIZE__ is defined for device code as for host code.
// RUN: %check-case -O2
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
#ifdef __OPTIMIZE__
  o[t] = 1;
#endif
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
