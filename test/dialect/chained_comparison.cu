// A chained comparison, which compares a bool with the third operand.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  int t = threadIdx.x;
  o[t] = (0 < t < 1) + 2;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
