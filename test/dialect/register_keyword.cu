// The register storage class under C++17.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  register int t = threadIdx.x;
  o[t] = t * 11;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
