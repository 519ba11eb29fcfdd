// A macro written directly after a string literal.
// RUN: %check-case
#include "four_ints.h"

#define FMT "d"
__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = t;
}

int main() {
  FourInts out;
  // clang-format off
  printf("host %"FMT"\n", 5);
  // clang-format on
  k<<<1, 4>>>(out.d);
  out.print();
}
