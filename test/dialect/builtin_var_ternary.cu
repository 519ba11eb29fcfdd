// Built-in variables convert to other vector types and meet in a conditional expression.
// RUN: %check-case
#include "four_ints.h"

__global__ void k(int *o) {
  uint3 v = threadIdx.x < 2 ? threadIdx : blockIdx;
  o[threadIdx.x] = v.x + 1;
}

int main() {
  FourInts out;
  k<<<1, 4>>>(out.d);
  out.print();
}
