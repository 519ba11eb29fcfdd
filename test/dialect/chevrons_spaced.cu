// Launch chevrons written with spaces, as some formatters leave them.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] += t + 1;
}

int main() {
  FourInts out;
  // clang-format off
  k << <1, 4 >> >(out.d);
  k << < 1, 2 >> > (out.d);
  // clang-format on
  out.print();
}
