// __GNUC__ is the version of the host's GCC.
// RUN: %check-case
#include "four_ints.h"

#if __GNUC__ < 7
#error "needs GCC 7 or later"
#endif
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t + 1;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
